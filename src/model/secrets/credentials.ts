import { MASK, maskSecrets } from './index.ts';

// A quoted string, closed or not, or one word of a command. A variable is no secret, and tells the reader more.
const VALUE = String.raw`(?!["']?\$[{(]?[A-Za-z_]\w*[})]?(?:["'\s;&|]|$))(?:\\"[^"]*"|"[^"]*"?|'[^']*'?|[^\s;&|]*[^\s;&|"'])`;

const SENSITIVE =
  '(?:(?<![a-z]{2})pass|pass(?:word|wd|phrase)|pwd|secret|token|credentials?|_auth|_pat|(?:api|access|account|private|secret|[_-])key)';

// Up to a later word of the same command.
const ARGUMENTS = String.raw`\b[^\n;&|]{0,300}?\s`;

const SENSITIVE_CUES = 'pass pwd secret token credential _auth _pat key';

/**
 * Each pattern follows the words, in lower case, without one of which it cannot match: most commands have none, and
 * compiling takes longer than judging them. Its first group is kept, and the rest is masked.
 */
const PLACES: readonly (readonly [cues: string, flags: 'g' | 'gi', pattern: string])[] = [
  [
    'authorization cookie',
    'gi',
    String.raw`(\b(?:authorization|cookie)\\?["']?\s?[:=]\s?\\?["']?(?:(?:bearer|basic|token|digest|bot) )?)(?!(?:\w{1,8} )?\$|\s)[^\n"'\\]+`,
  ],
  ['bearer', 'gi', String.raw`(\bbearer )[\w.~+/=-]{8}[\w.~+/=-]*`],
  ['://', 'gi', String.raw`(://[^\s:/"']{0,128}:)(?!\d{1,5}[/?#]|\$\{?\w{1,64}\}?@)(?:[^\s:"']|:(?!/)){1,256}(?=@)`],
  ['://', 'gi', String.raw`(\bhttps?://)[\w-]{20,256}(?=@|:[^\s/@]{0,32}@)`],
  ['key= sig', 'gi', String.raw`([?&](?:key|sig|signature|x-amz-signature)=)[^\s&"']+`],
  [SENSITIVE_CUES, 'gi', String.raw`(${SENSITIVE}(?:\\?["']\s?[:=]\s?|=| = |: ))${VALUE}`],
  [SENSITIVE_CUES, 'gi', String.raw`(\s--?[\w-]{0,40}${SENSITIVE}[ \t]+)(?!-)${VALUE}`],
  [SENSITIVE_CUES, 'gi', String.raw`(\bset \S{0,80}${SENSITIVE}[ \t]+(?:(?:-b|--body) )?)(?!-)${VALUE}`],
  ['password identified', 'gi', String.raw`(\b(?:password|identified by) ')[^']+`],
  ['mysql mariadb', 'g', String.raw`(\b(?:mysql|mariadb)\w{0,12}${ARGUMENTS}-p)${VALUE}`],
  [
    'mongo sshpass cqlsh cypher-shell login',
    'g',
    String.raw`(\b(?:mongo\w{0,8}|sshpass|cqlsh|cypher-shell|login)${ARGUMENTS}-p ?)(?!-)${VALUE}`,
  ],
  ['sql bcp', 'g', String.raw`(\b(?:sqlcmd|bcp|[io]sql)${ARGUMENTS}-P ?)${VALUE}`],
  ['-cli', 'g', String.raw`(\b(?:redis|valkey)-cli${ARGUMENTS}-a )${VALUE}`],
  ['curl', 'g', String.raw`(\bcurl${ARGUMENTS}(?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:]{0,128}:)(?!\$)[^\s"']+`],
  // A JSON Web Token
  ['eyj', 'g', String.raw`(\beyJ)[\w-]{8}[\w.-]*`],
];

const CUES = PLACES.map(([cues]) => cues.split(' '));

/**
 * Masks secrets, and also whatever stands where a command takes a credential, however harmless it looks.
 * For logs, where a false alarm costs a word and a miss costs a password.
 */
export function maskCredentials(text: string): string {
  const lower = text.toLowerCase();
  const isPresent = (cue: string): boolean => lower.includes(cue);
  return PLACES.filter((_, index) => CUES[index]?.some(isPresent)).reduce(
    (masked, [, flags, pattern]) => masked.replace(new RegExp(pattern, flags), `$1${MASK}`),
    maskSecrets(text),
  );
}
