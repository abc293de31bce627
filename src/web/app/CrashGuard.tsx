import { Component, type ReactNode } from 'react';
import { Failure } from '../ui/Loaded';

/** Offers a reload in place of a blank page, as when an upgrade has replaced the script that a page asks for. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error });

  override render() {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
