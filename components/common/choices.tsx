import { useId } from 'preact/hooks';

interface SwitchProps {
  label: string;
  hint: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, hint, on, onChange }: SwitchProps) {
  const id = useId();
  return (
    <div class="row">
      <div class="grow">
        <label class="block strong" for={id}>
          {label}
        </label>
        <small id={`${id}-hint`} class="block muted">
          {hint}
        </small>
      </div>
      <button
        id={id}
        type="button"
        role="switch"
        class="switch"
        aria-checked={on}
        aria-describedby={`${id}-hint`}
        onClick={() => onChange(!on)}
      />
    </div>
  );
}

interface SegmentsProps<T> {
  legend: string;
  options: readonly T[];
  chosen: T;
  label(option: T): string;
  onChoose(option: NoInfer<T>): void;
}

export function Segments<T extends string>(props: SegmentsProps<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      <div class="segments">
        {props.options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              value={option}
              checked={option === props.chosen}
              onChange={() => props.onChoose(option)}
            />
            {props.label(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** For options that each need a line to explain them. */
export function Radios<T extends string>(props: SegmentsProps<T> & { hint(option: T): string }) {
  const name = useId();
  return (
    <fieldset class="radios">
      <legend>{props.legend}</legend>
      {props.options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === props.chosen}
            aria-describedby={`${name}-${option}`}
            onChange={() => props.onChoose(option)}
          />
          <span>
            {props.label(option)}
            {/* Out of the name, and still read as the description. */}
            <small id={`${name}-${option}`} class="block muted" aria-hidden="true">
              {props.hint(option)}
            </small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

interface TicksProps<T> {
  legend: string;
  hint: string;
  options: readonly T[];
  /** Absent when none is ticked. */
  ticked?: T[];
  label(option: T): string;
  onChange(ticked?: T[]): void;
}

export function Ticks<T extends string>(props: TicksProps<T>) {
  const { ticked = [] } = props;
  const toggle = (option: T) => {
    const next = props.options.filter((each) => ticked.includes(each) !== (each === option));
    props.onChange(next.length ? next : undefined);
  };
  return (
    <fieldset>
      <legend>
        {props.legend} <small class="muted">{props.hint}</small>
      </legend>
      <div class="chips">
        {props.options.map((option) => (
          <label key={option} class="chip">
            <input
              type="checkbox"
              checked={ticked.includes(option)}
              onChange={() => toggle(option)}
            />
            {props.label(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
