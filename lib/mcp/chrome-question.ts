/** With `--attach`, Chrome asks the person before it lets us in, and calls wait for that as for a card. */
export class ChromeQuestion {
  isOpen = false;
  private answeredAt = 0;

  async during<T>(attaching: Promise<T>): Promise<T> {
    this.isOpen = true;
    try {
      return await attaching;
    } finally {
      this.isOpen = false;
      this.answeredAt = Date.now();
    }
  }

  delayedSince(time: number): boolean {
    return this.isOpen || this.answeredAt > time;
  }
}
