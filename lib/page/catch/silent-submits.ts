import { is } from '../dom';
import type { Author } from './frame-status';

/**
 * Catches `form.submit()` from a world where it cannot be wrapped. It raises `formdata`, which tells
 * whose it is but cannot stop it, and later `navigate`, which can stop it but does not tell.
 */
export class SilentSubmits {
  /** The authors of each form's last two `formdata` events, the later first. */
  private readonly authors = new WeakMap<Element, (Author | undefined)[]>();

  noteFormData(form: Element, author: Author | undefined): void {
    this.authors.set(form, [author, this.authors.get(form)?.[0]]);
  }

  behind(navigate: Event): { form: HTMLFormElement; author: Author } | undefined {
    const form: unknown = Reflect.get(navigate, 'sourceElement');
    if (!is(form, 'form') || !navigate.cancelable) return undefined;
    // For a POST the browser reads the form once more, to fill in this very event.
    const author = this.authors.get(form)?.[Reflect.get(navigate, 'formData') ? 1 : 0];
    return author && { form, author };
  }
}
