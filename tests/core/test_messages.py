"""A message is put together from its parts once. No code edits one that exists."""

import ast

from tests.store.test_table_owners import sources

EDITS = {"replace", "removeprefix", "removesuffix", "split", "translate"}


def is_message(node):
    by_key = isinstance(node, ast.Subscript) and ast.unparse(node.slice) == "'message'"
    return by_key or (isinstance(node, ast.Attribute) and node.attr == "message")


def find_edits(tree):
    for node in ast.walk(tree):
        if (isinstance(node, ast.AugAssign) and is_message(node.target)) or (
            isinstance(node, ast.Attribute) and node.attr in EDITS and is_message(node.value)
        ):
            yield node.lineno


def test_no_message_is_edited_as_a_string():
    assert sorted(find_edits(ast.parse("a.message += 'x'\nb['message'].replace('x', 'y')"))) == [1, 2]
    assert [f"{path}:{line}" for path, tree in sources().items() for line in find_edits(tree)] == []
