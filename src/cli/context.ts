import { json } from 'node:stream/consumers';
import { appRoot } from '../main/core/app-root';
import type { HubAddress, Project } from '../main/core/project';
import type { CommandName, Input, Output } from '../shared/api';
import { jsonLine } from '../shared/cli-output';
import { Refusal, type WireError } from '../shared/refusal';
import { inert } from '../shared/text';
import { currentProject, findHub, noHub } from './hub-client';
import { printPiece } from './print';

/** What a command that runs in `team`'s own process is given. A Refusal that it throws is printed as any other. */
export const context = {
  appRoot,
  json: process.argv.includes('--json'),

  project(): Project {
    const project = currentProject();
    if (!project)
      throw new Refusal(
        'not_found',
        'This folder is in no git repository. Go to your project, or run `git init` here.',
      );
    return project;
  },

  hub(): HubAddress {
    const hub = findHub();
    if (!hub) throw noHub();
    return hub;
  },

  /** For commands that no hub checks, and that would let an agent change or trust its own settings. */
  requirePerson(what: string): void {
    if (process.env.TEAM_TOKEN !== undefined)
      throw new Refusal('forbidden', `Only the person may ${what}, and TEAM_TOKEN is set.`);
  },

  /** Gives the hub's answer, and throws its refusal. The hub is looked up each time, so a restart does no harm. */
  async post(path: string, input: unknown): Promise<unknown> {
    // Importing `node:http` from a module loads all of `fetch` too, which `team up` and `team init` can do without.
    const { post } = await import('./post');
    const response = await post(context.hub(), path, JSON.stringify(input)).catch(() => Promise.reject(noHub()));
    const body = await json(response);
    if (response.statusCode === 200) return body;
    const { code, message, ...details } = (body as { error: WireError }).error;
    throw new Refusal(code, message, { details });
  },

  call<Name extends CommandName>(
    name: Name,
    input: Input<Name> & { id?: string; from?: string },
  ): Promise<Output<Name>> {
    return context.post(`/api/${name}`, input) as Promise<Output<Name>>;
  },

  /** Prints the value under `--json`, and otherwise the text. */
  print(value: unknown, text: string): void {
    printPiece({ out: context.json ? jsonLine(value) : `${inert(text)}\n` });
  },
};

export type Context = typeof context;
