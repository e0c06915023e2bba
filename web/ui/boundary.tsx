import { Component, type ReactNode } from "react";
import { strings } from "../strings.ts";

/** Keeps a fault in one view from taking the page, and the user's text and tables, with it. */
export class Boundary extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: String(error) };
  }

  override render(): ReactNode {
    const { cause } = this.state;
    return cause === undefined ? this.props.children : <p className="placeholder">{strings.app.paneFailed(cause)}</p>;
  }
}
