import type { Env } from '../types.ts';

// An allow-list, since a model key can have any name. A trailing `*` stands for the rest of a name.
const NEEDED = [
  'PATH HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE LC_* TMPDIR TMP TEMP XDG_* CI RUNNER_OS RUNNER_ARCH',
  'SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERNAME USERPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA',
  'PROGRAMDATA PROGRAMFILES* PROCESSOR_ARCHITECTURE',
  'HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY SSL_CERT_* CURL_CA_BUNDLE REQUESTS_CA_BUNDLE GIT_SSL_CAINFO',
  'CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LD_LIBRARY_PATH DYLD_LIBRARY_PATH PKG_CONFIG_PATH SDKROOT',
  'NODE_ENV NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS NPM_CONFIG_* PNPM_* YARN_* COREPACK_* BUN_* DENO_*',
  'PYTHON* VIRTUAL_ENV PIP_* PIPX_* UV_* POETRY_* CONDA_*',
  'GOROOT GOPATH GOBIN GOCACHE GOMODCACHE GOPROXY GOPRIVATE GOSUMDB GONOSUMDB GOFLAGS GOTOOLCHAIN CGO_*',
  'CARGO_* RUSTUP_* RUSTFLAGS JAVA_HOME* JAVA_TOOL_OPTIONS MAVEN_* GRADLE_* DOTNET_* NUGET_PACKAGES',
  'GEM_HOME GEM_PATH BUNDLE_PATH COMPOSER_HOME DOCKER_HOST DOCKER_CONTEXT DOCKER_CONFIG',
  'NVM_* VOLTA_HOME PYENV_* RBENV_* ASDF_* MISE_*',
];
const needed = new RegExp(`^(${NEEDED.join(' ').replaceAll(' ', '|').replaceAll('*', '.*')})$`, 'i');

// Package managers keep their own credentials under the same prefixes, such as UV_PUBLISH_TOKEN.
const secret = /TOKEN|KEY|SECRET|PASS|AUTH|CREDENTIAL/i;

/** The part of Toolshift's environment that a user's command gets: what shells and builds need. */
export function inherited(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => needed.test(name) && !secret.test(name)));
}
