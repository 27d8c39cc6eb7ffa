import { Page } from '../ui/layout.tsx';

export default function View() {
  return <Page title="Library" />;
}
