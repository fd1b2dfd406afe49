import { EXTENSION_NAME } from '../../lib/model/names';

export function Brand() {
  return (
    <span class="brand">
      <img src="/icon/48.png" alt="" width={22} height={22} />
      {EXTENSION_NAME}
    </span>
  );
}
