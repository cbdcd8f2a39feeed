import { z } from 'zod';
import { field } from '../../shared/api/define';
import { details } from '../../shared/api/task-fields';
import type { Feature } from '../../shared/feature';
import { Refusal } from '../../shared/refusal';
import { parseYaml } from '../config/parse-yaml';
import { isManifest, overlaps } from '../locks/patterns';
import { workBrief } from './briefs';
import type { Parts } from './parts';

const MAX_PLAN_CHARS = 200_000;
const MAX_TASKS = 100;
const MAX_PATTERNS = 500;

const name = z.union([z.string(), z.number()], 'must be text').transform((id) => String(id).trim());
const entry = z.strictObject({
  id: name.optional(),
  title: field.title,
  brief: z.string().default(''),
  owner: field.name,
  files: details.files.unwrap().min(1),
  success_criteria: z.union([field.text, z.array(field.text).min(1)], 'must be text, or a list of texts'),
  dependencies: z.array(name).default([]),
  uses: details.uses,
  priority: details.priority,
});

/** Models also wrap the list in an object, and spell the criteria as the API does. */
function asList(plan: unknown): unknown {
  const tasks = (plan as { tasks?: unknown } | null)?.tasks ?? plan;
  if (!Array.isArray(tasks)) return tasks;
  return tasks.map((task) => {
    const { successCriteria, ...rest } = task ?? {};
    return successCriteria ? { ...rest, success_criteria: successCriteria } : task;
  });
}
const planSchema = z.preprocess(
  asList,
  z.array(entry, `must be a JSON list of 1 to ${MAX_TASKS} tasks`).min(1).max(MAX_TASKS),
);

export type Planned = z.output<typeof entry> & { id: string };

/** Reads a plan in JSON or YAML, bare or in a code block. */
export function parsePlan(text: string): Planned[] {
  if (text.length > MAX_PLAN_CHARS) throw new Refusal('too_large', `A plan may have ${MAX_PLAN_CHARS} characters.`);
  const body = /^```\w*\r?\n(.*?)^```/ms.exec(text)?.[1] ?? text;
  const plan = parseYaml('The plan,', body, planSchema).map((task, index) => ({
    ...task,
    id: task.id ?? `${index + 1}`,
  }));
  if (plan.flatMap(({ files }) => files).length > MAX_PATTERNS) {
    throw new Refusal('too_large', `A plan may name ${MAX_PATTERNS} files. Name their folders instead.`);
  }
  return plan;
}

/** Each task after those that it depends on, and otherwise as written. */
function sorted(plan: readonly Planned[]): Planned[] {
  const byId = new Map(plan.map((task) => [task.id, task]));
  const twin = plan.find((task) => byId.get(task.id) !== task);
  if (twin) throw new Refusal('invalid', `Two tasks have the id "${twin.id}".`);
  const order = new Set<Planned>();
  const visit = (id: string, path: string[]): void => {
    const task = byId.get(id);
    if (!task) throw new Refusal('invalid', `"${path.at(-1)}" depends on "${id}", which is no id in the plan.`);
    if (path.includes(id)) {
      throw new Refusal('invalid', `The plan has a cycle: ${[...path.slice(path.indexOf(id)), id].join(' → ')}.`);
    }
    if (order.has(task)) return;
    for (const other of task.dependencies) visit(other, [...path, id]);
    order.add(task);
  };
  for (const { id } of plan) visit(id, []);
  return [...order];
}

/** Manifests are locked only for a moment, so they put no tasks in order. */
function shareFiles(a: Planned, b: Planned): boolean {
  return a.files.some(
    (mine) => !isManifest(mine) && b.files.some((theirs) => !isManifest(theirs) && overlaps(mine, theirs)),
  );
}

/** Sorts the tasks, and makes each depend on the earlier ones whose files it shares. */
export function putInOrder(plan: readonly Planned[]): Planned[] {
  const waitsFor = new Map<string, string[]>();
  const withTheirs = (ids: string[]): string[] => ids.flatMap((id) => [id, ...(waitsFor.get(id) ?? [])]);
  return sorted(plan).map((task, index, order) => {
    const dependencies = [...task.dependencies];
    const behind = new Set(withTheirs(dependencies));
    for (const earlier of order.slice(0, index).reverse()) {
      if (behind.has(earlier.id) || !shareFiles(task, earlier)) continue;
      dependencies.push(earlier.id);
      for (const id of withTheirs([earlier.id])) behind.add(id);
    }
    waitsFor.set(task.id, [...behind]);
    return { ...task, dependencies };
  });
}

/** A write: puts a plan's tasks on the board under the feature's card, and starts none. */
export function schedule({ tasks, locks, config }: Parts, feature: Feature, text: string): void {
  const plan = parsePlan(text).map((task) => ({ ...task, files: task.files.map((file) => locks.normalize(file)) }));
  // A card in Review takes no subtasks.
  tasks.move(feature.id, 'doing');
  const ids = new Map<string, string>();
  for (const { id: key, success_criteria: criteria, dependencies, brief, ...rest } of putInOrder(plan)) {
    const { id } = tasks.create({
      ...rest,
      parent: feature.id,
      brief: workBrief(feature, brief),
      successCriteria: [criteria].flat().join('; '),
      dependencies: dependencies.map((other) => ids.get(other) as string),
    });
    ids.set(key, id);
    // On such a board an owner would take the task by itself, before anyone has approved it.
    if (config.current.board.pull === 'owned') tasks.flag(id, 'paused', heldFor(feature));
  }
}

export const heldFor = ({ id }: Feature): string => `${id} has not been run yet`;
