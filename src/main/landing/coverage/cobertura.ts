import { malformed, type Tally } from './tally';

/** The totals stand on the root element, so only its opening tag is parsed, however large the report. */
export async function readCobertura(text: string): Promise<Tally> {
  const opening = /<coverage\s[^<>]*>/.exec(text)?.[0];
  if (!opening) throw malformed('it is XML, but not Cobertura: there is no <coverage> element');
  if (!opening.endsWith('/>') && !text.includes('</coverage>'))
    throw malformed('it is cut short: </coverage> is missing');
  const { XMLParser, XMLValidator } = await import('fast-xml-parser');
  const element = opening.replace(/\/?>$/, '/>');
  if (XMLValidator.validate(element) !== true) throw malformed('its <coverage> tag is not valid XML');
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', processEntities: false });
  const root: Record<string, string | undefined> = parser.parse(element).coverage;
  const figure = (name: string): number => Number(root[name]?.trim() || Number.NaN);
  if (root['lines-valid'] !== undefined) return { covered: figure('lines-covered'), total: figure('lines-valid') };
  if (root['line-rate'] !== undefined) return { covered: figure('line-rate'), total: 1 };
  throw malformed('it is XML, but not Cobertura: <coverage> has no line-rate');
}
