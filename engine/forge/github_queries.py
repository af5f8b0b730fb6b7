"""The GraphQL that Rostra sends to GitHub. The tests check each text against GitHub's published schema."""

from collections.abc import Iterable

_PAGE = "pageInfo { hasNextPage endCursor }"
_AUTHOR = "author { __typename login }"
_ISSUE = "number title body url"
_LINE_COMMENTS = f"{_PAGE} nodes {{ id body state {_AUTHOR} }}"
_THREAD = f"id isResolved path line originalLine comments(first: 50) {{ {_LINE_COMMENTS} }}"
CONNECTIONS = {
    "comments": f"{_PAGE} nodes {{ id body isMinimized {_AUTHOR} }}",
    "reviews": f"{_PAGE} nodes {{ id body state authorCanPushToRepository {_AUTHOR} }}",
    "reviewThreads": f"{_PAGE} nodes {{ {_THREAD} }}",
}
_STAMP = """state updatedAt isDraft headRefOid mergeable mergeStateStatus totalCommentsCount isInMergeQueue
    commits(last: 1) { nodes { commit { statusCheckRollup { state contexts(first: 1) {
        checkRunCountsByState { state count } statusContextCountsByState { state count } } } } } }"""


def _in_repository(name: str, parameters: str, selection: str) -> str:
    head = f"query {name}($owner: String!, $name: String! {parameters})"
    return f"{head} {{ repository(owner: $owner, name: $name) {{ {selection} }} }}"


def ask_stamps(numbers: Iterable[int]) -> str:
    return _in_repository("Stamps", "", " ".join(f"p{n}: pullRequest(number: {n}) {{ {_STAMP} }}" for n in numbers))


def ask_more(connection: str) -> str:
    selection = (
        f"pullRequest(number: $number) {{ {connection}(first: 100, after: $after) {{ {CONNECTIONS[connection]} }} }}"
    )
    return _in_repository("More", "$number: Int!, $after: String", selection)


LOGIN = "query Login { viewer { login } }"
REPOSITORY = _in_repository("Repository", "", "id")
METHODS = _in_repository("Methods", "", "mergeCommitAllowed squashMergeAllowed rebaseMergeAllowed")
PULL_ID = _in_repository("PullId", "$number: Int!", "pullRequest(number: $number) { id }")
MESSAGE = _in_repository(
    "Message",
    "$number: Int!, $method: PullRequestMergeMethod",
    "pullRequest(number: $number) { viewerMergeBodyText(mergeType: $method) }",
)
PERMISSION = _in_repository(
    "Permission", "$login: String!", "collaborators(login: $login, first: 1) { edges { permission node { login } } }"
)
PULLS_OF_BRANCH = _in_repository(
    "PullsOfBranch",
    "$branch: String!, $after: String",
    f"""pullRequests(headRefName: $branch, states: [OPEN, MERGED], first: 100, after: $after) {{
        {_PAGE} nodes {{ number state headRefOid headRepository {{ id }} }} }}""",
)
PULL = _in_repository(
    "Pull",
    "$number: Int!",
    f"""pullRequest(number: $number) {{
        {_STAMP} url title body headRefName baseRefName headRepository {{ id nameWithOwner }} mergeCommit {{ oid }}
        isMergeQueueEnabled
        {" ".join(f"{name}(first: 100) {{ {selection} }}" for name, selection in CONNECTIONS.items())} }}""",
)
CHECKS = _in_repository(
    "Checks",
    "$head: GitObjectID!, $after: String",
    f"""object(oid: $head) {{ ... on Commit {{ statusCheckRollup {{ contexts(first: 100, after: $after) {{
        {_PAGE} nodes {{
        __typename
        ... on StatusContext {{ context state description targetUrl }}
        ... on CheckRun {{
            databaseId name conclusion title summary detailsUrl
            checkSuite {{ app {{ slug }} workflowRun {{ event workflow {{ name }} }} }}
        }} }} }} }} }} }}""",
)
THREAD = f"""query Thread($id: ID!, $after: String) {{ node(id: $id) {{
    ... on PullRequestReviewThread {{ comments(first: 100, after: $after) {{ {_LINE_COMMENTS} }} }} }} }}"""
ISSUE = _in_repository("Issue", "$number: Int!", f"issue(number: $number) {{ {_ISSUE} }}")
ISSUES = _in_repository(
    "Issues",
    "$label: String!, $after: String",
    f"issues(labels: [$label], states: OPEN, first: 100, after: $after) {{ {_PAGE} nodes {{ {_ISSUE} }} }}",
)
CREATE = (
    "mutation Create($input: CreatePullRequestInput!) { createPullRequest(input: $input) { pullRequest { number } } }"
)
MERGE = "mutation Merge($input: MergePullRequestInput!) { mergePullRequest(input: $input) { pullRequest { state } } }"
ENQUEUE = "mutation Enqueue($input: EnqueuePullRequestInput!) { enqueuePullRequest(input: $input) { __typename } }"
UPDATE = "mutation Update($input: UpdatePullRequestInput!) { updatePullRequest(input: $input) { __typename } }"
