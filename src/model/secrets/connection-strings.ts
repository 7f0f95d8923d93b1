import { matchAt, matchesAtEach, type SecretMatch, textAround } from './match.ts';
import { couldBePassword, isRealPassword } from './passwords.ts';

// scheme://user:password@host, also with JSON's "\/". The password may hold a raw "@" or "/", but is no port or image tag.
const URL_LOGIN =
  /:\\?\/\\?\/(?<user>[^\s:/?#"'`<>\\]{0,128})(?<!\[):(?!\d{0,5}[/?#,]|\$?\{?\w{0,16}port\}?\/)(?<password>(?:[^\s:"'`<>\\]|:(?!\\?\/)){1,256}?)@(?![^\s/,;?"'`@]{0,64}@|sha\d{3}:)(?<host>[\w.%${}[\]<>-]{1,255}|(?=\/))/dgi;

// Few texts get this far, and it is far quicker to compile.
const URL_WITH_COLON = /:\\?\/\\?\/[^\s:/]{0,128}:/;

// user:password@tcp(host:3306), of Go's MySQL driver
const GO_LOGIN = /(?<=(?<user>[\w.-]{1,64}):(?<password>[^\s:"'`]{1,128}))@tcp\((?<host>[\w.-]{0,255})/dy;

// jdbc:oracle:thin:user/password@host
const ORACLE_LOGIN =
  /jdbc:oracle:\w{3,4}:(?<user>\w{1,64})\/(?<password>[^\s@"'`]{1,128})@\/{0,2}(?<host>[\w.-]{0,255})/dy;

const LOGIN_SIGN = new RegExp(`${URL_WITH_COLON.source}|@tcp\\(|jdbc:oracle:`);

const PASSWORD_KEY = /(?:password|pwd) ?= ?/gi;

/** The ways to write settings in one string. Each is tried at the key, and knows its kind by what goes before. */
const SETTINGS = [
  // JDBC and other URLs: ?user=app&password=…
  /(?<=[?&]|&amp;)\w+=(?<password>[^\s&"'`<\\#]{1,256})/dy,
  // ADO.NET, ODBC and JDBC for SQL Server: Server=db;User Id=app;Password=…;
  /(?<=[^\s;]; ?|["'`])\w+ ?= ?(?:\\?["'])?(?<password>\{[^\s}]{1,256}\}(?=[;"'])|[^\s;"'`<\\]{1,256})(?=[\s;"'`<\\]|$)/dy,
  // StackExchange.Redis: cache:6380,password=…,ssl=True
  /(?<=["'=](?<host>[\w.-]{1,128}):\d{2,5},(?:\w{1,24}=\w{1,24},){0,4})\w+=(?<password>[^\s,"'`<\\]{1,256})/dy,
  // libpq: host=db user=app password=…
  /(?<=\b(?:host|dbname|user|port|sslmode)=[^\s,"']{1,128} )\w+='?(?<password>[^\s"'`\\]{1,256})/dy,
];

const URL_HOST = /(?<=:\/\/(?:[^\s@/]{0,128}@)?(?<host>[\w.-]{1,128})[:/;?][^\s"'`]{0,300})/y;
const HOST_SETTING =
  /(?:^|[;"'`\s=])(?:server|data source|host|hostaddr|address|dsn) ?= ?(?:tcp:)?(?<host>[\w.(${%][\w.-]{0,255})/i;
const USER_SETTING = /\b(?:user(?: ?id|name)?|uid) ?= ?(?<user>[\w.-]{1,64})/i;
const LONGEST_STRING = 300;

/** A password stands on the line of its sign, while the host that gives it away may be on another. */
export function mayHoldConnectionPassword(lines: string): boolean {
  return (
    (lines.includes('@') && LOGIN_SIGN.test(lines)) || (lines.includes('=') && matchAt(PASSWORD_KEY, lines, 0) !== null)
  );
}

export function findConnectionPasswords(text: string): SecretMatch[] {
  const logins = text.includes('@') ? findLogins(text) : [];
  return text.includes('=') ? logins.concat(findSettings(text)) : logins;
}

function findLogins(text: string): SecretMatch[] {
  const logins = [
    URL_WITH_COLON.test(text) ? text.matchAll(URL_LOGIN) : [],
    matchesAtEach(text, '@tcp(', GO_LOGIN),
    matchesAtEach(text, 'jdbc:oracle:', ORACLE_LOGIN),
  ];
  const found: SecretMatch[] = [];
  for (const matches of logins) {
    for (const login of matches) {
      const { password = '', user = '', host = '' } = login.groups ?? {};
      if (isRealPassword({ password, user, host })) found.push(passwordIn(login));
    }
  }
  return found;
}

function findSettings(text: string): SecretMatch[] {
  const found: SecretMatch[] = [];
  for (let key = matchAt(PASSWORD_KEY, text, 0); key; key = PASSWORD_KEY.exec(text)) {
    const setting = settingAt(text, key.index);
    if (!setting) continue;
    PASSWORD_KEY.lastIndex = key.index + setting[0].length;
    const { password = '', host: namedHost } = setting.groups ?? {};
    if (!couldBePassword(password)) continue;
    const around = textAround(text, { start: key.index, end: PASSWORD_KEY.lastIndex }, LONGEST_STRING);
    const host = namedHost ?? (matchAt(URL_HOST, text, key.index) ?? HOST_SETTING.exec(around))?.groups?.host;
    const user = USER_SETTING.exec(around)?.groups?.user ?? '';
    // With no host, it is an assignment and not a connection string.
    if (host !== undefined && isRealPassword({ password, user, host })) found.push(passwordIn(setting));
  }
  return found;
}

function settingAt(text: string, offset: number): RegExpExecArray | undefined {
  for (const pattern of SETTINGS) {
    const setting = matchAt(pattern, text, offset);
    if (setting) return setting;
  }
  return undefined;
}

function passwordIn({ indices, groups }: RegExpExecArray): SecretMatch {
  const [start = 0, end = 0] = indices?.groups?.password ?? [];
  return { name: 'password in a connection string', start, end, value: groups?.password ?? '', shown: 0 };
}
