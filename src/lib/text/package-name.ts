/** A package or an image, apart from the version that is asked for. */
export interface Package {
  name: string;
  /** Empty when none is named. */
  version: string;
}

/** For `name@1.2`, `name==1.2`, `image:1.2`, `image@sha256:…` and an address with `#ref`. */
export function packageOf(spec: string): Package {
  const versioned = spec.includes('://')
    ? /^(.*\/[^/@#]+)[@#]([^/]+)$/
    : /^(@?[^@]+?)(?:@|#|[=~><]=|:(?=[^/]*$))(.*)$/;
  const [, name = spec, version = ''] = versioned.exec(spec) ?? [];
  // `a@npm:b` and `a@git+https://…` install something else under the name.
  const isAlias = /[:/]/.test(version.replace(/@?sha256:\w+$/, ''));
  return isAlias ? { name: spec, version: '' } : { name, version };
}
