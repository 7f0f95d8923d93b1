import type { Deployment } from '../../model/tool-call.ts';
import { Arguments, byName } from '../shell/arguments.ts';
import { type ShellCommand, texts } from '../shell/command.ts';
import { argumentLine, asksForHelp } from './argument-line.ts';

/** Patterns over a tool's operands, with spaces between them. The text that one matches names the action. */
interface Tool {
  /** The options whose value would otherwise be taken for a subcommand. */
  readonly valued?: string;
  readonly reads?: RegExp;
  /** Over all the arguments, options too: the tool's own ways to leave production as it is. */
  readonly harmless?: RegExp;
  readonly always?: RegExp;
  readonly 'by-default'?: RegExp;
  readonly 'if-named'?: RegExp;
  /** The option that picks the environment outright, so that no other clue counts but the namespace. */
  readonly selectors?: readonly string[];
  /** A short way to say `--prod`. */
  readonly productionOption?: string;
  /** What it remembers between runs. */
  readonly memory?: 'cluster' | 'workspace';
  /** Options that make the action count by default. */
  readonly sweeping?: readonly string[];
}

const CLUSTER_OPTIONS =
  '-n --namespace --context --kube-context --kubeconfig --cluster --user -s --server --as --token --request-timeout';
const CLUSTER = {
  valued: `${CLUSTER_OPTIONS} -f -l -o`,
  selectors: ['--context', '--kube-context'],
  memory: 'cluster',
} as const;
const SCRIPT =
  /^(?:run(?:-script)? )?(?:\S{0,60}[:_/-])?(?:deploy|promote|rollback|release|migrate)(?![a-z])(?![:_-](?:status|logs?|check|plan|diff|dry|preview|list))/;

const toolOf = byName<Tool>({
  'kubectl oc k': {
    ...CLUSTER,
    reads: /^apply view-last-applied/,
    harmless: / set env .* --list | set env --list /,
    'by-default': /^delete (?:namespaces?|ns|crds?|customresourcedefinitions?|nodes?|pv|persistentvolumes?)(?=[ /]|$)/,
    'if-named':
      /^(?:apply|create|delete|edit|patch|replace|scale|autoscale|set|label|annotate|expose|run|drain|cordon|uncordon|taint|rollout (?:restart|undo|pause|resume))\b/,
    sweeping: ['--all', '-A', '--all-namespaces'],
  },
  helm: { ...CLUSTER, 'if-named': /^(?:install|upgrade|uninstall|un|delete|del|rollback)\b/ },
  'helmfile skaffold': {
    ...CLUSTER,
    valued: `${CLUSTER.valued} -e -p`,
    'if-named': /^(?:apply|sync|destroy|deploy|run|delete)\b/,
  },
  argocd: { 'if-named': /^app (?:sync|rollback|delete|set)\b/ },
  'eksctl kops doctl': {
    'by-default': /\b(?:delete cluster|cluster delete)\b/,
    'if-named': /\b(?:delete|create-deployment)\b/,
  },
  'terraform tofu terragrunt': {
    valued: '--working-dir',
    memory: 'workspace',
    'by-default': /^(?:run-all |(?:stack )?run )?destroy\b/,
    'if-named':
      /^(?:run-all |(?:stack )?run )?(?:apply|import|(?:un)?taint|force-unlock|state (?:rm|mv|push)|workspace delete)\b/,
    sweeping: ['-destroy'],
  },
  'pulumi cdk cdktf sst sam serverless sls copilot eb': {
    valued: '-s --stack --stage --profile -C --cwd -c --context -r --region',
    reads: /^deploy list\b/,
    // Serverless lists its deployments when a rollback names none.
    harmless:
      / --no-execute(?:-changeset)? |[ =]prepare-change-set |^ rollback (?!function )(?!(?:.* )?(?:-t|--timestamp)[ =])/,
    'by-default': /^(?:destroy|remove|delete|terminate)\b/,
    'if-named': /^(?:(?:svc |env )?deploy|up|update|rollback|setenv|config (?:set|rm)|secret (?:set|remove))\b/,
  },
  'vercel vc': {
    valued: '-t --token -S --scope --cwd --target -e --env -b -m',
    reads: /^(?:promote|rollback) status|^firewall (?:\S+ )?(?:list|ls|inspect|overview|diff|status)\b/,
    always: /^(?:promote|rollback|firewall|rolling-release (?:start|approve|abort|complete))\b/,
    'by-default': /^(?:env (?:add|rm|remove|update)|remove|rm|(?:alias|domains|dns|projects?) (?:set|rm|remove))\b/,
    'if-named': /^(?:(?:re)?deploy\b|$|(?=[./]))/,
  },
  'netlify ntl': {
    productionOption: '-p',
    // A deploy is a draft without these options, whichever context it is built for.
    harmless: /^ deploy(?!.* (?:-[a-z]{0,3}p |--prod|--trigger))|^(?!.*production).* --context[ =]branch[:-]/,
    'by-default':
      /^(?:env:(?:set|unset|delete|remove|import|clone|migrate)|sites:delete|api (?:restoreSiteDeploy|rollbackSiteDeploy))\b/,
    'if-named': /^deploy\b/,
  },
  wrangler: {
    valued: '-e --env -c --config',
    harmless: /^ d1 migrations apply(?!.* --(?:remote|preview)\b)/,
    'by-default':
      /^(?:deploy|publish|rollback|delete|(?:versions|triggers) deploy|pages project delete|(?:pages )?secret (?:put|delete|bulk))\b/,
    'if-named':
      /^(?:pages (?:deploy|publish|deployment create)|d1 migrations apply|kv[: ](?:key|bulk) (?:put|delete))\b/,
  },
  fly: {
    valued: '-a --app -c --config',
    harmless: / --build-only /,
    'by-default':
      /^(?:deploy|secrets (?:set|unset|import|deploy)|(?:apps?|m|machines?|v|vol|volumes?) (?:destroy|delete|remove|rm)|destroy)\b/,
    'if-named': /^(?:scale (?:count|vm|memory)|(?:apps?|m|machines?) (?:restart|stop))\b/,
  },
  heroku: {
    valued: '-a --app -r --remote',
    reads: /^(?:ps:|dyno:)?scale$/,
    always: /^pipelines:promote\b/,
    'by-default':
      /^(?:(?:releases:)?rollback|config:(?:set|unset|add|remove)|(?:apps:|addons:)?destroy|apps:delete|addons:remove|container:release)\b/,
    'if-named': /^(?:(?:ps:|dyno:)?(?:scale|restart|stop|kill)|maintenance:on)\b/,
  },
  firebase: {
    valued: '-P --project',
    'by-default':
      /^(?:deploy|hosting:(?:disable|clone|sites:delete)|functions:(?:delete|secrets:(?:set|destroy)|config:(?:un)?set))\b/,
  },
  'railway kamal': {
    valued: '-e --environment -s -d',
    'by-default': /^(?:up|down|setup|deploy|redeploy|rollback|delete|remove)\b/,
  },
  convex: { 'by-default': /^deploy\b/, 'if-named': /^env (?:set|remove)\b/ },
  'supabase eas prisma': {
    reads: /^(?:update|submit):(?:list|view|configure)\b/,
    'if-named': /^(?:db push|(?:functions |migrate )?deploy|(?:secrets|env) (?:un)?set|update|submit)\b/,
  },
  aws: {
    valued: '--profile --region --output --endpoint-url --query',
    reads: /^(?:eks update-kubeconfig|logs stop-query|cloudformation create-change-set)\b/,
    harmless: / --no-execute-changeset /,
    'by-default':
      /^(?:ec2 (?:authorize|revoke|modify)-security-group-[a-z]+|wafv2 (?:update|delete)-[a-z-]+|eks delete-cluster|cloudformation delete-stack)/,
    'if-named':
      /^(?:s3 (?:rm|rb|mv)|s3 (?:sync|cp)(?= \S+ s3:)|[a-z\d-]{1,40} (?:deploy|execute-change-set|(?:create|update|delete|put|modify|terminate|stop|reboot|publish|change|set)-[a-z-]{1,60}))\b/,
  },
  'gcloud az': {
    valued: '--project --account --configuration --subscription --region --zone -g --resource-group -n --name',
    reads: /^(?:alpha |beta )?(?:config|auth|account|components|extension)\b| (?:list|describe|show|read|tail)(?= |$)/,
    harmless: / --what-if |^ deployment \S+ create(?=.* -w )/,
    'by-default':
      /\b(?:(?:firewall-rules?|nsg rule) (?:create|update|delete)|(?:clusters|aks|projects|group) delete|app deploy)\b/,
    'if-named':
      /(?<=^(?:[a-z-]{1,30} ){1,4})(?:deploy|promote|rollback|create|update|delete|set|swap|restart|stop|up|update-traffic|set-traffic|resize)(?= |$)/,
  },
  ufw: { 'by-default': /^(?:allow|deny|reject|limit|delete|insert|default|disable|enable|reset)\b/ },
  nft: { 'by-default': /^(?:add|delete|flush|insert|replace)\b/ },
  gh: { valued: '-R --repo', 'if-named': /^(?:(?:secret|variable) (?:set|delete)|workflow run)\b/ },
  'ansible-playbook': { reads: /^$/, harmless: / -C /, 'if-named': /^/ },
  'cap dep': { harmless: / -n /, 'if-named': /\b(?:deploy|rollback)(?::rollback)?(?= |$)/ },
  'docker docker-compose': {
    valued: '--context -H --host -c',
    'if-named': /^(?:stack (?:deploy|rm)|service (?:update|rollback|rm|scale))\b/,
  },
  // Its own `deploy` copies a package to a folder.
  pnpm: { valued: '-C --filter', reads: /^deploy(?: |$)/, 'if-named': SCRIPT },
  'make just task rake rails': { valued: '-C -f', harmless: / (?:-n|--summary) /, 'if-named': SCRIPT },
  'npm yarn bun turbo nx': { valued: '-C -f --filter -w --prefix', 'if-named': SCRIPT },
});

const SETS_ENVIRONMENT =
  /(?:^|_)(?:ENV|ENVIRONMENT|STAGE|PROFILE|CONTEXT|WORKSPACE|PROJECT|NAMESPACE|TARGET|KUBECONFIG|APP)$/;

export interface Memories {
  /** The folder that a command runs in, from the project's root. */
  folderOf(command: ShellCommand): string;
  /** The context or workspace that the tool has been left in. */
  stored(memory: 'cluster' | 'workspace', command: ShellCommand): string | undefined;
}

export function deploymentsAmong(commands: readonly ShellCommand[], memories: Memories): Deployment[] {
  const chosen = new Map<string, string>();
  return commands.flatMap((command) => {
    const { program, args } = command;
    const tool = toolOf(program);
    if (!tool) {
      if (program === 'kubectx' && args[0]) chosen.set('cluster', args[0].text);
      return otherDeployment(command);
    }
    const options = new Arguments(args, { valued: tool.valued });
    const line = options.names.slice(0, 8).join(' ').slice(0, 500);
    const choice = /^(?:config use-context|workspace (?:select|new)) (\S+)/.exec(line)?.[1];
    if (choice && tool.memory) chosen.set(tool.memory, choice);
    const isProduction = (['always', 'by-default', 'if-named'] as const).find((key) => tool[key]?.test(line));
    if (!isProduction || tool.reads?.test(line) || isRehearsal(command, tool.harmless)) return [];

    const action = `${program} ${tool[isProduction]?.exec(line)?.[0]}`.trim();
    const selected = options.valuesOf(...(tool.selectors ?? []));
    const remembered = tool.memory && (chosen.get(tool.memory) ?? memories.stored(tool.memory, command));
    // What is copied from is only read.
    const source = /^s3 (?:cp|sync) /.test(line) ? options.names[2] : undefined;
    const clues =
      selected.length > 0
        ? texts([
            ...selected,
            ...options.valuesOf('-n', '--namespace'),
            ...options.operands.slice(0, /namespace|ns$/.test(action) ? 3 : 0),
          ])
        : [...cluesIn(command).filter((clue) => clue !== source), memories.folderOf(command), remembered ?? ''];
    if (options.has(tool.productionOption ?? '')) return [{ action, clues, isProduction: 'always' }];
    const sweeps = /delete|apply$/.test(action) && args.some(({ text }) => tool.sweeping?.includes(text));
    return [{ action, clues, isProduction: sweeps ? 'by-default' : isProduction }];
  });
}

/** Deploy scripts, pushes that deploy, and the firewalls that take options in place of subcommands. */
function otherDeployment(command: ShellCommand): Deployment[] {
  const { program, args } = command;
  const found = (action: string, isProduction: Deployment['isProduction'], clues: string[]): Deployment[] =>
    isRehearsal(command) ? [] : [{ action, clues, isProduction }];
  if (SCRIPT.test(program) && !/[._-](?:test|spec)\b/.test(program))
    return found(program, 'if-named', [program, ...cluesIn(command)]);
  if (program === 'git' && args[0]?.text === 'push') {
    const [, remote = ''] = new Arguments(args).names;
    return found('git push', remote === 'heroku' ? 'by-default' : 'if-named', /^[\w-]+$/.test(remote) ? [remote] : []);
  }
  const editsFirewall =
    /^(?:ip6?tables|firewall-cmd)$/.test(program) &&
    args.some(({ text }) => /^(?:-[ADIRFPX]$|--(?:flush|append|delete|insert|policy|add-|remove-))/.test(text));
  return editsFirewall ? found(program, 'by-default', []) : [];
}

function isRehearsal(command: ShellCommand, harmless?: RegExp): boolean {
  const line = argumentLine(command);
  return (
    asksForHelp(command.program, line) ||
    /^ -h | (?:--?dry(?:-?run)?(?: |=(?!none|false))|--(?:check|syntax-check|list-\w+|preview-only|local) )/.test(
      line,
    ) ||
    (harmless?.test(line) ?? false)
  );
}

function cluesIn({ args, variables }: ShellCommand): string[] {
  // NODE_ENV=production picks a kind of build, wherever that goes. A sentence is a message, not a name.
  const named = [...variables].filter(([name]) => name !== 'NODE_ENV' && SETS_ENVIRONMENT.test(name));
  const given = texts(args).filter((text) => !text.includes(' ') && !text.includes('NODE_ENV'));
  return [...given, ...named.map(([, value]) => value)];
}
