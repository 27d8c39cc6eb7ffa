import { type ComponentChildren, createContext } from 'preact';
import { useContext, useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import type { Remark } from '../../base/reporter.ts';
import { type Tone, inPlainWords } from '../shell/activity.ts';
import type { Async } from '../work/use-async.ts';
import { Button } from './controls.tsx';
import { Icon, type IconName } from './icon.tsx';
import { submit } from './submit.ts';
import { forPage } from './wording.ts';

interface Parent {
  children?: ComponentChildren;
}

interface Titled extends Parent {
  title: string;
  actions?: ComponentChildren;
}

/** How the navigation names the page on show. */
export const CurrentPage = createContext<{ title: string; icon: IconName }>({ title: '', icon: 'file' });

interface PageProps extends Partial<Titled> {
  subtitle?: ComponentChildren;
  /** The body is a row that fills the window, as for a `.stage` beside a `.panel`, and does not scroll. */
  fill?: boolean;
}

export function Page({ title, subtitle, actions, fill, children }: PageProps) {
  const page = useContext(CurrentPage);
  return (
    <div class="page">
      <header class="page-head">
        <div class="page-title">
          <h1 class="clipped">{title ?? page.title}</h1>
          {subtitle && <p class="clipped">{subtitle}</p>}
        </div>
        <div class="row">{actions}</div>
      </header>
      <div class={fill ? 'page-fill' : 'page-body'}>{children}</div>
    </div>
  );
}

/** A titled group, in a `.panel` or in the body of a page. */
export function Section({ title, actions, children }: Titled) {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Notice({ tone, children }: Parent & { tone: Tone }) {
  return (
    <div class={`notice ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon name={tone} />
      <div>{children}</div>
    </div>
  );
}

export const RemarkNotices = ({ tone, remarks }: { tone: Tone; remarks: readonly Remark[] }) =>
  remarks.map((remark) => <Notice tone={tone}>{forPage(remark)}</Notice>);

export const ErrorNotice = ({ error }: { error: unknown }) => (
  <Notice tone="error">{inPlainWords(error)}</Notice>
);

export function Empty({ icon, title, actions, children }: Titled & { icon: IconName }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export const Busy = ({ children = 'Loading' }: Parent) => (
  <div class="busy" role="status">
    <span class="spinner" />
    {children}
  </div>
);

/** Shows the result of `useAsync`, or its error, or that it is on its way. */
export function Loaded<T>({ from, children }: { from: Async<T>; children: (value: T) => ComponentChildren }) {
  if (from.error) return <ErrorNotice error={from.error} />;
  return from.value === undefined ? <Busy /> : <>{children(from.value)}</>;
}

/** Keeps a failure inside one view, so that the rest of the studio goes on working. */
export function Boundary({ children }: Parent) {
  const [error, retry] = useErrorBoundary((caught) => console.error(caught)) as [unknown, () => void];
  if (!error) return <>{children}</>;
  return (
    <Empty
      icon="error"
      title="This view could not be shown"
      actions={<Button onClick={retry}>Try again</Button>}
    >
      {inPlainWords(error)}
    </Empty>
  );
}

/** The ref of a `dialog` that is to be modal for as long as it is rendered. */
export function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return dialog;
}

interface DialogProps extends Titled {
  /** The label of the button that goes ahead. Any `actions` come before that. */
  verb: string;
  /** On that button, or on Enter in a field. Without it the button is disabled. */
  onSubmit?: () => unknown;
  /** On Cancel or Escape. Without it the dialog cannot be left. */
  onCancel?: () => void;
}

export function Dialog({ title, verb, actions, onSubmit, onCancel, children }: DialogProps) {
  const dialog = useModal();
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-label={title}
      onKeyDown={(event) => {
        if (!onSubmit || event.key !== 'Enter' || !(event.target as Element).matches('.input input')) return;
        event.preventDefault();
        void submit(onSubmit);
      }}
      onCancel={(event) => {
        event.preventDefault();
        onCancel?.();
      }}
    >
      <h2>{title}</h2>
      <div class="dialog-body stack">{children}</div>
      <footer class="row">
        {actions}
        <Button onClick={onCancel}>Cancel</Button>
        <Button kind="primary" onClick={onSubmit}>
          {verb}
        </Button>
      </footer>
    </dialog>
  );
}

/** Labels and their values, lined up. */
export const Facts = ({ facts }: { facts: readonly (readonly [string, ComponentChildren])[] }) => (
  <dl class="facts">{facts.flatMap(([label, value]) => [<dt>{label}</dt>, <dd>{value}</dd>])}</dl>
);
