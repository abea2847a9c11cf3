import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Application, Converter, ReflectionKind } from 'typedoc';
import { MarkdownTheme } from 'typedoc-plugin-markdown';
import { root, stop } from '../run.mjs';

const ENTRIES = [
  { name: 'beamkit', source: 'index.ts', page: 'index.md' },
  { name: 'beamkit/transformers', source: 'transformers/index.ts', page: 'transformers.md' },
];
const INTRODUCTION =
  '# API reference\n\n`npm run docs:api` generates this page from the comments in `bindings/js`.\nEvery class that owns WebAssembly memory is a [`Resource`](#api-resource).\n';
const out = join(root, 'build/api-docs');

/** Leaves out the sections that only repeat a signature. */
class CompactTheme extends MarkdownTheme {
  getRenderContext(page) {
    const context = super.getRenderContext(page);
    const { partials } = context;
    const describe = (signature, options) =>
      `${partials.signatureTitle(signature, options)}\n\n${signature.comment ? partials.comment(signature.comment) : ''}`;
    partials.signature = (signature) =>
      signature.parent.kindOf(ReflectionKind.TypeLiteral) ? '' : describe(signature);
    partials.accessor = ({ getSignature }) => describe(getSignature, { accessor: 'get' });
    partials.hierarchy = () => '';
    return context;
  }
}

function dropDisposal({ project }) {
  for (const member of Object.values(project.reflections)) {
    const ofEveryResource = member.parent?.kindOf(ReflectionKind.Class) && /^\[?dispose\]?$/.test(member.name);
    if (ofEveryResource) project.removeReflection(member);
  }
}

function section({ name, page }) {
  const text = readFileSync(join(out, page), 'utf8').replaceAll('](index.md#', '](#');
  // Members lie directly under their class.
  return `## \`${name}\`\n\n${text.replace(/^#### .*\n/gm, '').replace(/^#(?=#{1,2} )/gm, '##')}`;
}

/** Drops the anchors that nothing links to, default type arguments, rules and spare white space. */
const tidy = (text) =>
  text
    .replace(/<a id="([^"]+)"><\/a> ?/g, (anchor, id, at) => {
      const linked = text.includes(`](#${id})`) && text.indexOf(anchor.trim()) === at;
      return linked ? anchor : '';
    })
    .replace(/<ArrayBufferLike>|, any, any(?=>)|^\*\*\*$| +$/gm, '')
    .replace(/\n{3,}/g, '\n\n');

export async function renderReference() {
  const app = await Application.bootstrapWithPlugins({
    plugin: [import.meta.resolve('typedoc-plugin-markdown')],
    tsconfig: join(root, 'tsconfig.json'),
    entryPoints: ENTRIES.map(({ source }) => join(root, 'bindings/js', source)),
    out,
    logLevel: 'Warn',
    theme: 'compact',
    router: 'module',
    readme: 'none',
    sort: ['source-order'],
    groupOrder: ['Functions', 'Classes', 'Constructors', 'Properties', '*'],
    disableSources: true,
    excludeInternal: true,
    excludeExternals: true,
    excludeProtected: true,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    hidePageTitle: true,
    useHTMLAnchors: true,
    anchorPrefix: 'api-',
    useCodeBlocks: true,
    expandObjects: true,
    expandParameters: true,
    propertiesFormat: 'table',
    typeDeclarationFormat: 'table',
    tableColumnSettings: {
      hideInherited: true,
      hideModifiers: true,
      hideOverrides: true,
      hideSources: true,
      hideDefaults: true,
    },
  });
  app.renderer.defineTheme('compact', CompactTheme);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, dropDisposal);
  const project = await app.convert();
  if (!project) stop('The TypeScript sources do not compile.');
  await app.generateOutputs(project);
  return tidy([INTRODUCTION, ...ENTRIES.map(section)].join('\n'));
}
