import type { ConfigView } from '../../shared/api/config';
import { Refusal } from '../../shared/refusal';
import type { Attention } from '../core/attention';
import type { Commands } from '../core/commands';
import type { Store } from '../store/store';
import type { Config } from './config';

const TRUST = 'trust';

/** The settings commands, and the trust prompt. */
export function serveConfig(config: Config, store: Store, commands: Commands, attention: Attention): void {
  const view = (): ConfigView => ({ config: config.current, text: config.text, untrusted: config.untrusted });
  const trustAll = (): { trusted: string[] } => {
    config.apply({ text: config.text, config: config.current });
    return { trusted: config.untrusted };
  };

  commands.read('config.get', view);
  commands.write('config.set', { run: ({ changes }) => ({ ...config.edit(changes), untrusted: [] }), after: view });
  commands.write('config.replace', {
    run({ base, text }) {
      if (base === config.text) return { ...config.replace(text), untrusted: [] };
      throw new Refusal('conflict', 'The settings changed while you edited them. Copy your text, then discard it.');
    },
    after: view,
  });
  commands.write('config.trust', trustAll);
  commands.write('config.restore', () => {
    config.save(config.text);
    return { path: config.path };
  });

  attention.onAnswer(TRUST, trustAll);
  store.within('config.changed', ({ data }) => data.trusted && attention.clear(TRUST));
  store.atOpening(() => {
    if (config.untrusted.length === 0) return attention.clear(TRUST);
    const title = 'Nothing runs until you trust the commands in team.yaml';
    attention.raise({ key: TRUST, kind: TRUST, title, detail: config.untrusted.join('\n'), actions: ['trust'] });
  });
}
