import { hash } from 'node:crypto';
import type { Feature, Step } from '../../shared/feature';
import { Refusal } from '../../shared/refusal';
import type { Store } from '../store/store';

const digestOf = (text: string): string =>
  hash('sha1', text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase());

/** The table of features. It stores what it is given, and holds no rules. */
export class Features {
  constructor(private readonly store: Store) {}

  find(id: string | null): Feature | undefined {
    return this.select('id = ?', id)[0];
  }

  get(id: string): Feature {
    const feature = this.find(id);
    if (feature) return feature;
    throw new Refusal('not_found', `There is no feature "${id}". \`team feature list\` shows them.`);
  }

  /** The latest one with these words, whatever their case and spacing. */
  worded(text: string): Feature | undefined {
    return this.select('words = ? ORDER BY n DESC LIMIT 1', digestOf(text))[0];
  }

  at(step: Step): Feature[] {
    return this.select('step = ?', step);
  }

  latest(limit: number): Pick<Feature, 'id' | 'step'>[] {
    return this.store
      .sql<Pick<Feature, 'id' | 'step'>>('SELECT id, step FROM features ORDER BY n DESC LIMIT ?')
      .all(limit);
  }

  put(feature: Feature): Feature {
    this.store
      .sql(
        'INSERT INTO features VALUES (NULL, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET step = excluded.step, record = excluded.record',
      )
      .run(feature.id, digestOf(feature.text), feature.step, JSON.stringify(feature));
    return feature;
  }

  update(id: string, changes: Partial<Feature>): Feature {
    return this.put({ ...this.get(id), ...changes });
  }

  private select(where: string, value: string | null): Feature[] {
    const records = this.store.sql<string>(`SELECT record FROM features WHERE ${where}`).pluck().all(value);
    return records.map((record) => JSON.parse(record));
  }
}
