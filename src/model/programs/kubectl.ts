import { keyOf, namesIn } from '../../lib/collections/name-table.js';
import type { Grammar, Reading } from './grammar.js';

export const KUBECTL_OPTIONS = `-n --namespace --context --cluster --user --kubeconfig -s --server
  --token --as --as-group --request-timeout --cache-dir -v --v --certificate-authority
  --client-certificate --client-key --tls-server-name --as-uid --username --password`;

const MAX_KINDS = 64;

const KINDS: Record<string, Grammar> = Object.fromEntries(
  [
    'namespace namespaces ns',
    'pod pods po',
    'deployment deployments deploy',
    'service services svc',
    'secret secrets',
    'configmap configmaps cm',
    'node nodes no',
    'statefulset statefulsets sts',
    'daemonset daemonsets ds',
    'replicaset replicasets rs',
    'job jobs',
    'cronjob cronjobs cj',
    'ingress ingresses ing',
    'serviceaccount serviceaccounts sa',
    'persistentvolume persistentvolumes pv',
    'persistentvolumeclaim persistentvolumeclaims pvc',
    'customresourcedefinition customresourcedefinitions crd crds',
  ].map((names) => [names, {}]),
);

const ON_FILES: Grammar = {
  valued: `-f --filename -k --kustomize -l --selector -o --output --field-selector --grace-period
    --timeout --sort-by -L --label-columns --template --chunk-size --subresource -p --patch --type
    --replicas --field-manager`,
  same: { '-f': '--filename', '-k': '--kustomize', '-l': '--selector', '-o': '--output' },
};
const ON_RESOURCES: Grammar = { ...ON_FILES, commands: KINDS, implies: namedKinds };

export const KUBECTL: Grammar = {
  valued: KUBECTL_OPTIONS,
  same: { '-n': '--namespace', '-A': '--all-namespaces', '-s': '--server' },
  global: true,
  commands: {
    get: ON_RESOURCES,
    describe: ON_RESOURCES,
    delete: ON_RESOURCES,
    create: ON_RESOURCES,
    edit: ON_RESOURCES,
    patch: ON_RESOURCES,
    scale: ON_RESOURCES,
    apply: ON_FILES,
    replace: ON_FILES,
    exec: { valued: '-c --container', same: { '-i': '--stdin', '-t': '--tty' } },
    config: { depth: 1 },
    rollout: { depth: 1 },
    auth: { depth: 1 },
    set: { depth: 1 },
  },
};

/** `ns/prod` names a kind and an object, and `pods,secrets` names two kinds. */
function namedKinds(reading: Reading): Reading[] {
  const [verb, ...targets] = reading.words;
  return targets.flatMap(({ text }, at) => {
    const [kinds = '', ...name] = text.split('/');
    if (!verb || (at > 0 && name.length === 0)) return [];
    const objects = name.length > 0 ? [{ text: name.join('/') }] : targets.slice(1);
    return kinds.split(',', MAX_KINDS).map((spelt) => {
      const [kind = ''] = spelt.toLowerCase().split('.');
      const usual = namesIn(keyOf(KINDS, kind))[0] ?? kind;
      return { ...reading, words: [verb, { text: usual }, ...objects] };
    });
  });
}
