import { Component, type ReactNode } from "react";
import { strings } from "../strings.ts";

interface BoundaryProps {
  readonly children: ReactNode;
  /** The children are tried again when this changes. */
  readonly resetOn?: unknown;
}

/** Keeps a fault in one view from taking the page, and the user's text and tables, with it. */
export class Boundary extends Component<BoundaryProps, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: String(error) };
  }

  override componentDidUpdate({ resetOn }: BoundaryProps): void {
    if (resetOn !== this.props.resetOn) this.setState({ cause: undefined });
  }

  override render(): ReactNode {
    const { cause } = this.state;
    return cause === undefined ? this.props.children : <p className="placeholder">{strings.app.paneFailed(cause)}</p>;
  }
}
