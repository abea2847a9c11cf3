// The formats that the specification defines, as patterns written from the grammars in their RFCs.

/** Each format's pattern, or null for one that no pattern can express. */
export function formatPatterns(): Map<string, string | null> {
  const hex = '[0-9A-Fa-f]';
  const leapYear = '(\\d\\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)';
  const day = '((0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)';
  const date = `(\\d{4}-${day}|${leapYear}-02-29)`;
  const minute = '([01]\\d|2[0-3]):[0-5]\\d';
  const time = `${minute}:[0-5]\\d(\\.\\d{1,12})?([Zz]|[+-]${minute})`;
  const hours = 'T(\\d+H(\\d+M)?(\\d+S)?|\\d+M(\\d+S)?|\\d+S)';
  const days = '(\\d+Y(\\d+M)?(\\d+D)?|\\d+M(\\d+D)?|\\d+D)';

  const octet = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
  const ipv4 = `${octet}(\\.${octet}){3}`;
  const group = `${hex}{1,4}`;
  const groupsAfter = (count: number): string =>
    count < 2 ? group.repeat(count) : `(${group}:){${count - 2}}(${group}:${group}|${ipv4})`;
  const shortened = [0, 1, 2, 3, 4, 5, 6].map(
    (after) => `((${group}:){0,${6 - after}}${group})?::${groupsAfter(after)}`,
  );
  const ipv6 = `(${groupsAfter(8)}|::${groupsAfter(7)}|${shortened.join('|')})`;

  const label = '[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?';
  const atom = "[\\w!#$%&'*+/=?^`{|}~-]+";
  const escaped = `%${hex}{2}`;

  /** An absolute address and a relative one. `wide` holds the characters allowed beyond ASCII. */
  function addresses(wide: string): [string, string] {
    const char = (more: string): string => `([\\w.~!$&'()*+,;=${wide}${more}-]|${escaped})`;
    const segments = `(/${char(':@')}*)*`;
    const authority = `//(${char(':')}*@)?(\\[${ipv6}\\]|${char('')}*)(:\\d*)?${segments}`;
    const rooted = `${authority}|/(${char(':@')}+${segments})?`;
    const end = `(\\?${char(':@/?')}*)?(#${char(':@/?')}*)?`;
    return [
      `[A-Za-z][A-Za-z0-9+.-]*:(${rooted}|${char(':@')}+${segments})${end}`,
      `(${rooted}|${char('@')}+${segments})?${end}`,
    ];
  }
  const wide = '\\xa0-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\uffef\\u{10000}-\\u{1fffd}\\u{20000}-\\u{2fffd}';
  const [uri, iri] = [addresses(''), addresses(wide)];
  const variable = `(\\w|${escaped})+(:[1-9]\\d{0,3}|\\*)?`;
  const pointer = '(/([^~/]|~[01])*)*';

  return new Map(
    Object.entries({
      date,
      time,
      'date-time': `${date}[Tt]${time}`,
      duration: `P(${days}(${hours})?|${hours}|\\d+W)`,
      email: `${atom}(\\.${atom})*@${label}(\\.${label})+`,
      hostname: `(?=.{1,253}$)${label}(\\.${label})*`,
      ipv4,
      ipv6,
      uri: uri[0],
      'uri-reference': uri.join('|'),
      iri: iri[0],
      'iri-reference': iri.join('|'),
      'uri-template': `([!#$&(-;=?-[\\]_a-z~${wide}]|${escaped}|\\{[+#./;?&]?${variable}(,${variable})*\\})*`,
      uuid: `${hex}{8}(-${hex}{4}){3}-${hex}{12}`,
      'json-pointer': pointer,
      'relative-json-pointer': `(0|[1-9]\\d*)(#|${pointer})`,
      'idn-email': null,
      'idn-hostname': null,
      regex: null,
    }),
  );
}
