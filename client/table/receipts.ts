// Moves that have gone out on the socket, until the server says what became of them.
import type { Receipt } from "../api.gen";

const TIMEOUT = 1500;

export class Receipts {
  private readonly awaited = new Map<string | null, (receipt: Receipt | null) => void>();

  /** Gives null if no receipt comes in time. */
  expect(id: string): Promise<Receipt | null> {
    return new Promise((resolve) => {
      const settle = (receipt: Receipt | null) => {
        clearTimeout(timer);
        this.awaited.delete(id);
        resolve(receipt);
      };
      const timer = setTimeout(() => settle(null), TIMEOUT);
      this.awaited.set(id, settle);
    });
  }

  receive(receipt: Receipt): void {
    this.awaited.get(receipt.id)?.(receipt);
  }

  abandon(): void {
    for (const settle of this.awaited.values()) settle(null);
  }
}
