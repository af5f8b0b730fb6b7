"""A scripted GitHub for the real `gh`, over a bare repository.

Each query is validated against GitHub's published schema and then executed on it, so each answer has its types too.
Its pages hold at most three items.
"""

import itertools
import json
import os
import re
import socketserver
import threading
from collections import Counter

import graphql

from tests.forge.github_server import Denied, Handler, connection, parse, resolve, schema

WRITERS = {"owner": "ADMIN", "me": "WRITE", "reviewer": "WRITE", "stranger": "READ"}


class GitHubSite:
    """It has the methods of `GiteaSite`."""

    kind = "github"

    def __init__(self, lab, host="github.com"):
        self.lab, self.host, self.requests, self.faults, self.failure = lab, host, [], [], None
        self.issues, self.pulls, self.checks, self.logs, self.required = {}, {}, {}, {}, None
        self.fail_if = lambda request: None
        """Gives a request's failure, as `failure` does for all: a status, headers and perhaps a body."""
        self.name, self.methods = "shop", {"MERGE", "SQUASH", "REBASE"}
        self.strict = self.has_queue = self.fine_grained = self.undecided = False
        self.numbers, self.ids, self.lock = itertools.count(1), itertools.count(1), threading.RLock()
        self.bare, self.token = lab.dir / "github.git", "made-up-github-token"
        schema()
        self.server = socketserver.ThreadingUnixStreamServer(str(lab.dir / "gh.sock"), Handler)
        self.server.site, self.server.daemon_threads = self, True
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        lab.write(lab.home / ".config/gh/config.yml", f"version: 1\nhttp_unix_socket: {lab.dir}/gh.sock\n")
        login = f"  user: me\n  oauth_token: {self.token}\n  users:\n    me:\n      oauth_token: {self.token}\n"
        lab.write(lab.home / ".config/gh/hosts.yml", f"{host}:\n{login}")
        lab.configure("[forge]\npoll_seconds = 1")
        lab.git("init", "-q", "--bare", self.bare)
        lab.git("config", "--global", f"url.{self.bare}.insteadOf", url := f"https://{host}/owner/shop.git")
        lab.git("remote", "add", "origin", url)
        lab.git("push", "-qu", "origin", "main")

    def rename(self, name):
        """The old name goes on working."""
        self.name = name
        self.lab.git(
            "config", "--global", "--add", f"url.{self.bare}.insteadOf", url := f"https://{self.host}/owner/{name}.git"
        )
        return url

    def fork(self):
        """Set up the lab's repository as `gh repo clone` does for a fork. Return the fork's folder."""
        self.lab.git("clone", "-q", "--bare", self.bare, fork := self.lab.dir / "fork.git")
        self.lab.git("config", "--global", f"url.{fork}.insteadOf", url := f"https://{self.host}/me/shop.git")
        self.lab.git("remote", "rename", "origin", "upstream"), self.lab.git("remote", "add", "-f", "origin", url)
        self.lab.git("branch", "-u", "origin/main"), self.lab.git("config", "remote.upstream.gh-resolved", "base")
        return fork

    def close(self):
        self.server.shutdown()
        self.server.server_close()
        assert not self.faults, self.faults

    def git(self, *arguments):
        return self.lab.git(*arguments, cwd=self.bare)

    def _tip(self, branch):
        return (self.bare / "refs/heads" / branch).read_text().strip()

    def answer(self, path, body):
        if job := re.fullmatch(r"(?:/api/v3)?/repos/owner/shop/actions/jobs/(\d+)/logs", path):
            return self.logs[int(job[1])].encode()
        assert path == ("/graphql" if self.host == "github.com" else "/api/graphql")
        asked = json.loads(body)
        root = {"repository": self._repository, "viewer": {"login": "me"}, "node": self._find_thread}
        root |= {"createPullRequest": self._create, "mergePullRequest": self._merge}
        root |= {"enqueuePullRequest": self._enqueue, "updatePullRequest": self._update}
        done = graphql.execute_sync(
            schema(), parse(asked["query"]), root, variable_values=asked["variables"], field_resolver=resolve
        )
        assert all(isinstance(each.original_error, Denied) for each in done.errors or ()), done.errors
        errors = [
            dict(zip(("type", "message", "path"), (*each.original_error.args, each.path), strict=True))
            for each in done.errors or ()
        ]
        return json.dumps({"data": done.data} | ({"errors": errors} if errors else {})).encode()

    def _repository(self, owner, name, **_):
        assert owner in ("owner", "me") and name in ("shop", self.name)

        def list_collaborators(login, first):
            if self.fine_grained:
                raise Denied("FORBIDDEN", "Must have push access to view repository collaborators.")
            return {"edges": [{"permission": WRITERS[login], "node": {"login": login}}]}

        def find(among, number):
            if number not in among:
                raise Denied("NOT_FOUND", f"Could not resolve to an issue or pull request with the number of {number}.")
            return among[number]

        def list_pulls(headRefName, states, **page):
            found = [self._show(each) for each in self.pulls.values() if each["headRefName"] == headRefName]
            return connection([each for each in found if each["state"] in states])(**page)

        def list_issues(labels, states, **page):
            return connection(
                [each for each in self.issues.values() if each["label"] in labels and each["state"] in states]
            )(**page)

        if owner == "me":
            return {"id": "R-me"}
        return {
            "id": "R-owner",
            "mergeCommitAllowed": "MERGE" in self.methods,
            "squashMergeAllowed": "SQUASH" in self.methods,
            "rebaseMergeAllowed": "REBASE" in self.methods,
            "collaborators": list_collaborators,
            "issue": lambda number: find(self.issues, number),
            "issues": list_issues,
            "pullRequest": lambda number: self._show(find(self.pulls, number)),
            "pullRequests": list_pulls,
            "object": lambda oid: self._commit(oid),
        }

    def _commit(self, oid):
        checks = list(self.checks.get(oid, {}).values())
        counts = {}
        for kind, field in (("checkRun", "conclusion"), ("statusContext", "state")):
            found = Counter(each[field] for each in checks if field in each)
            counts[f"{kind}CountsByState"] = [{"state": state, "count": count} for state, count in found.items()]
        if self.fine_grained:
            hidden = Denied("FORBIDDEN", "Resource not accessible by personal access token")
            checks = [hidden if "conclusion" in each else each for each in checks]
        rollup = {"state": "PENDING", "contexts": connection(checks, **counts)}
        return {"__typename": "Commit", "statusCheckRollup": rollup if checks else None}

    def _follow(self, pull):
        """Bring a pull request up to its branches."""
        owner, branch = pull["owner"], pull["headRefName"]
        if pull["state"] != "OPEN":
            return pull
        if owner == "me":
            self.git("fetch", "-q", self.lab.dir / "fork.git", f"+{branch}:refs/heads/of-fork/{branch}")
        head = pull["headRefOid"] if owner == "stranger" else self._tip("of-fork/" * (owner == "me") + branch)
        if (tips := (self._tip(pull["baseRefName"]), head)) != pull.get("tips"):
            self.git("update-ref", f"refs/pull/{pull['number']}/head", head)
            clean = self.lab.run("git", "merge-tree", "--write-tree", *tips, cwd=self.bare, check=False).returncode == 0
            pull |= {"tips": tips, "headRefOid": head, "mergeable": "MERGEABLE" if clean else "CONFLICTING"}
            pull["outdated"] = self.git("merge-base", *tips) != tips[0]
        return pull

    def _judge(self, pull):
        """Return the state that the rules give, which GitHub may not have worked out yet."""
        checks, protected = self.checks.get(pull["headRefOid"], {}), pull["baseRefName"] == "main"
        if pull["mergeable"] == "CONFLICTING":
            return "DIRTY"
        if protected and self.strict and pull["outdated"]:
            return "BEHIND"
        if protected and self.required and checks.get(self.required, {}).get("state") != "SUCCESS":
            return "BLOCKED"
        passed = all(each.get("state", each.get("conclusion")) == "SUCCESS" for each in checks.values())
        return "CLEAN" if passed else "UNSTABLE"

    def _show(self, pull):
        head, owner = self._follow(pull)["headRefOid"], pull["owner"]
        lists = {name: pull[name] for name in ("comments", "reviews", "reviewThreads")}
        return (
            pull
            | {name: connection(items) for name, items in lists.items()}
            | {
                "mergeStateStatus": "UNKNOWN" if self.undecided else self._judge(pull),
                "isMergeQueueEnabled": self.has_queue and pull["baseRefName"] == "main",
                "headRepository": {"id": f"R-{owner}", "nameWithOwner": f"{owner}/{self.name}"},
                "viewerMergeBodyText": lambda mergeType: self._write_body(pull, mergeType),
                "totalCommentsCount": sum(map(len, lists.values())),
                "commits": connection([{"commit": self._commit(head)}]),
            }
        )

    def _write_body(self, pull, method):
        return (
            self.git("log", "--reverse", "--format=* %B", "..".join(pull["tips"]))
            if method == "SQUASH"
            else pull["title"]
        )

    def _find_pull(self, input):
        pull = self._follow(self.pulls[int(input["pullRequestId"].removeprefix("PR"))])
        if input.get("expectedHeadOid", pull["headRefOid"]) != pull["headRefOid"]:
            raise Denied("UNPROCESSABLE", "Head branch was modified. Review and try the merge again.")
        return pull

    def _update(self, input):
        self._find_pull(input)["baseRefName"] = input["baseRefName"]
        return {}

    def _enqueue(self, input):
        if not self.has_queue or self._judge(pull := self._find_pull(input)) in ("BLOCKED", "DIRTY"):
            raise Denied("UNPROCESSABLE", "Pull request is not mergeable")
        pull["isInMergeQueue"] = True
        return {}

    def _find_thread(self, id):
        return next(each for pull in self.pulls.values() for each in pull["reviewThreads"] if each["id"] == id)

    def _create(self, input, owner=None, head=None):
        named, _, branch = input["headRefName"].rpartition(":")
        input, owner = input | {"headRefName": branch}, owner or named or "owner"
        if any((e["state"], e["owner"], e["headRefName"]) == ("OPEN", owner, branch) for e in self.pulls.values()):
            raise Denied("UNPROCESSABLE", "A pull request already exists.")
        number = next(self.numbers)
        self.pulls[number] = {name: input[name] for name in ("title", "body", "headRefName", "baseRefName")} | {
            "id": f"PR{number}",
            "number": number,
            "url": f"https://{self.host}/owner/shop/pull/{number}",
            "state": "OPEN",
            "isDraft": input["draft"],
            "updatedAt": "2026-01-01T00:00:00Z",
            "headRefOid": head,
            "owner": owner,
            "isInMergeQueue": False,
            "mergeCommit": None,
            **{name: [] for name in ("comments", "reviews", "reviewThreads")},
        }
        return {"pullRequest": self._show(self.pulls[number])}

    def _merge(self, input, by_hand=False):
        """Like GitHub for an admin, this insists on no rule. A merge that breaks one fails the test."""
        pull, method = self._find_pull(input), input["mergeMethod"]
        if (pull["state"], pull["mergeable"], pull["isDraft"]) != (
            "OPEN",
            "MERGEABLE",
            False,
        ) or method not in self.methods:
            raise Denied("UNPROCESSABLE", "Pull Request is not mergeable")
        if not by_hand and (self.has_queue or self._judge(pull) not in ("CLEAN", "UNSTABLE")):
            self.faults.append(f"#{pull['number']} was merged past the rules: {self._judge(pull)}")
        parents = [word for tip in pull["tips"][: 2 if method == "MERGE" else 1] for word in ("-p", tip)]
        message = f"{pull['title']} (#{pull['number']})\n\n{input.get('commitBody', self._write_body(pull, method))}"
        commit = self.git("commit-tree", self.git("merge-tree", "--write-tree", *pull["tips"]), *parents, "-m", message)
        self.git("update-ref", f"refs/heads/{pull['baseRefName']}", commit)
        pull |= {"state": "MERGED", "mergeCommit": {"oid": commit}, "isInMergeQueue": False}
        for number in re.findall(r"^Closes #(\d+)", pull["body"], re.MULTILINE):
            self.issues[int(number)]["state"] = "CLOSED"
        return {"pullRequest": self._show(pull)}

    def protect_main(self, check, strict=False):
        self.required, self.strict = check, strict
        os.chmod(self.lab.write(self.bare / "hooks/update", '#!/bin/sh\ntest "$1" != refs/heads/main\n'), 0o755)

    def add_issue(self, title, body, label=None):
        number = next(self.numbers)
        url = f"https://{self.host}/owner/shop/issues/{number}"
        self.issues[number] = {
            "number": number,
            "title": title,
            "body": body,
            "url": url,
            "label": label,
            "state": "OPEN",
        }
        return number

    def is_issue_open(self, number):
        return self.issues[number]["state"] == "OPEN"

    def list_pulls(self):
        return [self.pull(number) for number in list(self.pulls)]

    def pull(self, number):
        with self.lock:
            pull = self._follow(self.pulls[number])
        same = {name: pull[name] for name in ("number", "title", "body")}
        return same | {
            "state": pull["state"].lower(),
            "head": pull["headRefOid"],
            "branch": pull["headRefName"],
            "draft": pull["isDraft"],
        }

    def wait_until_mergeable(self, number):
        pass

    def set_check(self, commit, name, passed, description=""):
        state = {True: "SUCCESS", False: "FAILURE", None: "PENDING"}[passed]
        check = {"__typename": "StatusContext", "context": name, "state": state, "description": description}
        self.checks.setdefault(commit, {})[name] = check | {"targetUrl": None}

    def fail_job(self, lines, name="unit", conclusion="FAILURE"):
        """Fail a job of GitHub Actions at the newest pull request's head, with this log."""
        self.logs[job := next(self.ids)] = "\n".join(lines)
        suite = {
            "app": {"slug": "github-actions"},
            "workflowRun": {"event": "pull_request", "workflow": {"name": "ci"}},
        }
        check = {
            "__typename": "CheckRun",
            "databaseId": job,
            "name": name,
            "conclusion": conclusion,
            "checkSuite": suite,
        }
        head = self.pull(max(self.pulls))["head"]
        self.checks.setdefault(head, {})[name] = check | dict.fromkeys(("title", "summary", "detailsUrl"))

    def _write(self, person, text, **more):
        return {"id": f"C{next(self.ids)}", "body": text, "author": {"__typename": "User", "login": person}} | more

    def comment(self, number, person, text, path=None, line=None):
        if path:
            place = {"path": path, "line": line, "originalLine": line, "isResolved": False}
            comments = connection([self._write(person, text, state="SUBMITTED")])
            thread = {"__typename": "PullRequestReviewThread", "id": f"T{next(self.ids)}", "comments": comments}
            self.pulls[number]["reviewThreads"].append(thread | place)
        else:
            self.pulls[number]["comments"].append(self._write(person, text, isMinimized=False))

    def approve(self, number, person="reviewer", state="APPROVED", text="Looks good."):
        review = self._write(person, text, state=state, authorCanPushToRepository=WRITERS[person] != "READ")
        self.pulls[number]["reviews"].append(review)

    def open_from_fork(self, clone, branch):
        self.lab.git("push", "-q", "origin", "HEAD:refs/forks/stranger", cwd=clone)
        return self.open_pull(branch, owner="stranger", head=self.lab.git("rev-parse", "HEAD", cwd=clone))

    def open_pull(self, branch, **fork):
        fields = {"title": "Their change", "body": "Please look.", "baseRefName": "main", "draft": False}
        with self.lock:
            return self._create(fields | {"headRefName": branch}, **fork)["pullRequest"]["number"]

    def merge_by_hand(self, number, method="squash"):
        with self.lock:
            head = self.pull(number)["head"]
            self._merge({"pullRequestId": f"PR{number}", "expectedHeadOid": head, "mergeMethod": method.upper()}, True)
