/** The wrapped server's tools, as far as the host has listed them. */
export class ListedTools {
  private names: Set<string> | undefined;
  private isWhole = false;

  addPage(names: string[], isFirst: boolean, isLast: boolean): void {
    if (isFirst) this.names = new Set();
    for (const name of names) this.names?.add(name);
    this.isWhole = isLast;
  }

  forget(): void {
    this.names = undefined;
  }

  /** False when in doubt: the call then asks like any other. */
  lacks(name: string): boolean {
    return this.isWhole && this.names?.has(name) === false;
  }
}
