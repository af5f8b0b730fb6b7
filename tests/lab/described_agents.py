"""The four agents that Rostra knows by description. `python -m tests.lab.described_agents` installs them from npm."""

import json
import os
import subprocess
import tempfile

from tests.lab import agents, parts

PINNED = {
    "gemini": ("@google/gemini-cli", "0.72.0"),
    "copilot": ("@github/copilot", "1.0.102"),
    "pi": ("@earendil-works/pi-coding-agent", "1.10.0"),
    "qwen": ("@qwen-code/qwen-code", "0.24.4"),
}
NAMES = tuple(PINNED)


def folder(name):
    return agents.folder().parent / f"{name}-{'latest' if agents.latest() else PINNED[name][1]}"


UNPACKED = folder("copilot") / "unpacked"


def installed():
    return parts.installed() and all((folder(name) / "ready").exists() for name in NAMES)


def install():
    """pi and Qwen Code need a newer Node than Debian's, so all four run on the one among the parts."""
    env = os.environ | {"PATH": f"{parts.program('node').parent}{os.pathsep}{os.environ['PATH']}"}
    for name, (package, version) in PINNED.items():
        if parts.installed() and (agents.latest() or not (folder(name) / "ready").exists()):
            wanted = f"{package}@{'latest' if agents.latest() else version}"
            subprocess.run(["npm", "install", "--silent", "--prefix", folder(name), wanted], check=True, env=env)
            (folder(name) / "ready").touch()
    if parts.installed() and (agents.latest() or not UNPACKED.exists()):
        # It unpacks 235 MB at its first start, which it could not do here from inside a sandbox.
        with tempfile.TemporaryDirectory() as home:
            sealed = {"PATH": env["PATH"], "HOME": home, "COPILOT_OFFLINE": "true"}
            program = folder("copilot") / "node_modules/.bin/copilot"
            cache = {"COPILOT_PKG_CACHE_HOME": str(UNPACKED)}
            subprocess.run([program, "--version"], env=sealed | cache, check=True, stdout=subprocess.DEVNULL)


def set_up(lab, name, *trusted):
    """Put an agent on the lab's PATH, and have it use the scripted model and trust the repository and these folders."""
    (programs := lab.dir / "described-bin").mkdir(exist_ok=True)
    for program in (parts.program("node"), folder(name) / "node_modules/.bin" / name):
        if not (programs / program.name).exists():
            (programs / program.name).symlink_to(program)
    url, folders = lab.model.url, [str(each) for each in (lab.repo, *trusted)]
    quiet = {"general": {"enableAutoUpdate": False}, "privacy": {"usageStatisticsEnabled": False}}
    files, variables = {
        "gemini": (
            {
                ".gemini/settings.json": quiet
                | {
                    "security": {"auth": {"selectedType": "gemini-api-key"}},
                }
                # A slow answer repeats one word.
                | {"model": {"name": "gemini-2.5-pro", "disableLoopDetection": True}}
                | {"general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False}},
                ".gemini/trustedFolders.json": dict.fromkeys(folders, "TRUST_FOLDER"),
            },
            {"GEMINI_API_KEY": "made-up", "GOOGLE_GEMINI_BASE_URL": url},
        ),
        "copilot": (
            {".copilot/config.json": {"trustedFolders": folders}},
            {"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": f"{url}/copilot/v1", "COPILOT_MODEL": "m1"}
            | {"COPILOT_PKG_CACHE_HOME": str(UNPACKED)},
        ),
        "pi": (
            {
                ".pi/agent/models.json": {
                    "providers": {
                        "lab": {"baseUrl": f"{url}/pi/v1", "api": "openai-completions", "apiKey": "made-up"}
                        | {
                            "models": [
                                {"id": "m1", "cost": {"input": 3, "output": 15, "cacheRead": 1, "cacheWrite": 4}}
                            ]
                        }
                    }
                },
                ".pi/agent/settings.json": {"defaultProvider": "lab", "defaultModel": "m1"},
            },
            {"PI_OFFLINE": "1"},
        ),
        "qwen": (
            {
                ".qwen/settings.json": quiet
                | {"security": {"auth": {"selectedType": "openai"}}, "model": {"name": "m1"}}
                | {"modelProviders": {"openai": [{"id": "m1", "baseUrl": f"{url}/qwen/v1", "envKey": "LAB_KEY"}]}}
            },
            {},
        ),
    }[name]
    for path, settings in files.items():
        lab.write(lab.home / path, json.dumps(settings))
    lab.env |= variables | {"PATH": f"{programs}{os.pathsep}{lab.env['PATH']}"}
    lab.write(lab.home / ".bash_profile", f"PATH='{lab.env['PATH']}'\n")


if __name__ == "__main__":
    install()
