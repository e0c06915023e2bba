import { Component, type ReactNode } from "react";
import { strings } from "../strings.ts";

interface BoundaryProps {
  readonly children: ReactNode;
  /** The children are tried again when this changes. */
  readonly resetOn?: unknown;
}

interface BoundaryState {
  readonly cause?: string;
  readonly resetOn?: unknown;
}

/** Keeps a fault in one view from taking the page, and the user's text and tables, with it. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: String(error) };
  }

  static getDerivedStateFromProps({ resetOn }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return resetOn === state.resetOn ? null : { resetOn, cause: undefined };
  }

  override render(): ReactNode {
    const { cause } = this.state;
    return cause === undefined ? (
      this.props.children
    ) : (
      <p className="placeholder">{strings.app.paneFailed({ cause })}</p>
    );
  }
}
