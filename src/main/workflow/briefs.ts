import type { AgentConfig } from '../../shared/config/team';
import type { DesignReview, Feature } from '../../shared/feature';
import { paragraphs } from '../../shared/text';

const OK = 'If you have none, report just "OK".';

const handIn = (id: string, what: string): string =>
  `Change no file and hand out no work. Hand in ${what} as the text of \`done\` (team done --task ${id} --text …).`;

export function analysisBrief({ id, text, facts }: Feature): string {
  return paragraphs(
    `Step: analyze. Work out the impact of this feature:\n${text}`,
    `The repository:\n${facts}`,
    'Read what you need. Say which parts change, which interfaces are touched, and what may break.',
    handIn(id, 'the analysis'),
  );
}

export function designBrief({ id, text, facts, analysis, template }: Feature): string {
  return paragraphs(
    `Step: design. Design this feature:\n${text}`,
    analysis ? `Its impact:\n${analysis}` : `The repository:\n${facts}`,
    `Follow this template, and keep its ## headings:\n\n${template.trim()}`,
    handIn(id, 'the whole design'),
    `The members then review it. Their reports need no reply: ${id} comes back to you with all of them if it must be revised.`,
  );
}

export function scheduleBrief({ id, text, facts, design }: Feature, agents: readonly AgentConfig[]): string {
  return paragraphs(
    `Step: schedule. Split this feature into tasks:\n${text}`,
    design ? `The approved design:\n\n${design}` : `The repository:\n${facts}`,
    `The owners: ${agents.map(({ name, role }) => `${name} (${role})`).join(', ')}. Tasks run side by side unless one depends on another or their files overlap. Each must pass the project's checks with only its dependencies in place.`,
    'The plan is a JSON list, in which the ids are your own:\n[{"id":"api","title":"…","brief":"…","owner":"NAME","files":["src/api/**"],"success_criteria":"…","dependencies":[]}]',
    handIn(id, 'the plan'),
  );
}

export function reviewRequest({ id, text, design }: Feature, earlier: string | undefined): string {
  return paragraphs(
    earlier ? `Verify the revised design of ${id}. You had said:\n${earlier}` : `Review the design of ${id}:\n${text}`,
    design,
    `Build nothing yet. Report ${earlier ? 'the issues that remain' : 'the issues that your role would have with it'}: team report --task ${id} --text …. ${OK}`,
  );
}

export function revisionRequest({ id }: Feature, issues: readonly DesignReview[]): string {
  return paragraphs(
    'Step: revise. The members found these issues in the design:',
    ...issues.map(({ agent, text }) => `${agent}: ${text}`),
    handIn(id, 'the whole revised design'),
  );
}

export function workBrief({ id, text, design }: Feature, brief: string): string {
  return paragraphs(
    brief,
    `This is part of the feature ${id}: ${text}`,
    design && `Keep to the interface contracts of its design: team feature show ${id}`,
  );
}
