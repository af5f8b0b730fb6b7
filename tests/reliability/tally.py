"""The soak's figures, from what the model received. Our own receipts are only ever the accused."""

import re
from collections import Counter
from itertools import pairwise

FAULTS = ("lost", "duplicated", "mangled", "merged", "typed_over", "dialogs_answered", "false_receipts", "left_open")
TAG = re.compile(r"(?:job|mine)-[a-z]+-\d+-")


def find_overtaken(prompts, requests):
    """Find the prompts that opencode gave the model unanswered, since a person's own passed them during a slow hook."""
    asked = {request["text"].strip() for request in requests}
    histories = ([*request["earlier"], request["text"]] for request in requests if request["backend"] == "opencode")
    passed = {text for history in histories for text, after in pairwise(history) if after.startswith("mine-")}
    # The model's log has only the first 200 characters of an earlier prompt.
    return [each for each in prompts if "HOOK:slow" in each and each not in asked and each[:200] in passed]


def faults(sent, received, receipts, overtaken=()):
    """Each kind of fault with its cases.

    `sent` holds every prompt and submitted draft, each of which starts with a tag; `received` the model's prompts;
    `receipts` each item's prompt and `delivery_state`. An `overtaken` prompt arrived, but must not be called accepted.
    """
    wanted = {TAG.match(text)[0]: text for text in sent}
    received = [text.strip() for text in [*received, *overtaken]]
    seen = Counter(tag for text in received for tag in TAG.findall(text))
    strange = [text for text in received if text not in wanted.values()]
    # A prompt with anything before or after it was merged; any other stranger was mangled.
    merged = [text for text in strange if any(whole in text for whole in wanted.values())]
    claims = Counter(prompt for prompt, state in receipts if state in ("accepted_exact_turn", "submitted_exact_tab"))
    denied = {prompt for prompt, state in receipts if state == "queued_not_sent"} - claims.keys()
    return {
        "lost": [tag for tag in wanted if not seen[tag]],
        "duplicated": [tag for tag, times in seen.items() if times > 1],
        "mangled": [text for text in strange if text not in merged],
        "merged": merged,
        "false_receipts": [prompt for prompt, times in claims.items() if received.count(prompt) < times]
        + [prompt for prompt in denied if prompt in received]
        + [prompt for prompt, state in receipts if prompt in overtaken and state == "accepted_exact_turn"],
    }
