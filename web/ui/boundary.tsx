import { Component, type ReactNode, Suspense } from "react";
import { strings } from "../strings.ts";

interface BoundaryProps {
  readonly children: ReactNode;
  /** Shown while the children load. */
  readonly fallback?: ReactNode;
  /** The children are tried again when this changes. */
  readonly resetOn?: unknown;
}

interface BoundaryState {
  readonly cause?: string;
  readonly resetOn?: unknown;
}

/** Waits for a view that loads on use, and keeps a fault in it from taking the page, and the user's work, with it. */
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
      <Suspense fallback={this.props.fallback}>{this.props.children}</Suspense>
    ) : (
      <p className="placeholder">{strings.app.paneFailed({ cause })}</p>
    );
  }
}
