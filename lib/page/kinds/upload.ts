import { LIMITS } from '../../model/limits';
import { checkLimit, type Description } from '../caught-action';
import { describeFile } from '../describe/form';
import { controlAround, describeTarget } from '../describe/target';

export function describeUpload(receiver: Element, files: File[]): Description {
  checkLimit('upload', files.length, LIMITS.files, 'files');
  return {
    deed: {
      kind: 'upload',
      target: describeTarget(controlAround(receiver)),
      files: files.map(describeFile),
    },
    values: files.map(({ name, size, type }) => [name, size, type]),
  };
}
