import { t } from 'i18next';
import type { HubError } from '../hub';
import { hubWords } from '../i18n/hub-words';

/** What the hub found wrong at this path of team.yaml or inside it, told of the field as the form labels it. */
export function problemAt(error: HubError | undefined, path: (string | number)[], label: string): string | undefined {
  if (!error) return undefined;
  const { field, problem } = error.details;
  if (!`${field}.`.startsWith(`${path.join('.')}.`)) return undefined;
  return t('settings.problem', { label, problem: hubWords(String(problem)) });
}
