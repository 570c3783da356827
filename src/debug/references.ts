/** The numbers by which a client asks for the parts of a value. None is ever used for a second value. */
export class References<Container> {
  private readonly containers = new Map<number, { container: Container; lasting: boolean }>();
  private readonly numbers = new Map<string, number>();
  private issued = 0;

  /** A `lasting` one outlives its stop, as a result does that stays in the console. */
  to(container: Container, lasting = false): number {
    const key = JSON.stringify(container, (_, value) => (typeof value === "number" ? String(value) : value));
    const number = this.numbers.get(key) ?? ++this.issued;
    this.numbers.set(key, number);
    if (lasting || !this.containers.has(number)) this.containers.set(number, { container, lasting });
    return number;
  }

  get(number: number): Container | undefined {
    return this.containers.get(number)?.container;
  }

  expire(): void {
    for (const [key, number] of this.numbers) {
      if (this.containers.get(number)?.lasting) continue;
      this.containers.delete(number);
      this.numbers.delete(key);
    }
  }
}
