#!/bin/bash
# Fetches two real projects and their dependencies into the folder $1, so that the sealed benchmark can install them.
set -euo pipefail
pip=$2
mkdir -p "$1" && cd "$1"
export npm_config_cache=$PWD/npm-cache npm_config_yes=true npm_config_omit_lockfile_registry_resolved=false

rm -rf node python ./*.tar.gz
npm create --silent vite@latest node -- --template react-ts --no-interactive >/dev/null
(cd node && npm install --silent @mui/material @emotion/react @emotion/styled vitest jsdom recharts date-fns && rm -rf node_modules)
echo 'import { expect, test } from "vitest"; import App from "./App"; test("app", () => expect(App).toBeTruthy())' >node/src/App.test.ts

"$pip" download --quiet --no-deps --no-binary flask flask==3.1.3
mkdir python && tar -xzf flask-*.tar.gz -C python --strip-components 1
"$pip" download --quiet --dest wheels flask==3.1.3 'flit_core<4' 'pytest<9' asgiref greenlet python-dotenv
touch fetched
