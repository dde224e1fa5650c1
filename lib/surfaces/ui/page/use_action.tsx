import { useState } from "preact/hooks";

/** For a button's work, which returns what to say of it. `outcome` shows that, or why it failed. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; said?: string; error?: string }>({});
  async function act(work: () => Promise<string>): Promise<void> {
    setState({ isBusy: true });
    setState(await work().then((said) => ({ said }), (error: Error) => ({ error: error.message })));
  }
  const outcome = state.error === undefined
    ? <span class="note" role="status">{state.isBusy ? "Working…" : state.said}</span>
    : <span class="error" role="alert">{state.error}</span>;
  return { act, isBusy: state.isBusy ?? false, outcome };
}
