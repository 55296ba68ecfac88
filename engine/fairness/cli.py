"""`python -m engine verify`."""

import argparse
import json
import re
from pathlib import Path

from engine.errors import Malformed
from engine.fairness.checker import Verdict, check
from engine.fairness.receipts import Receipt, Witness, read_receipt
from engine.files import decode, read_bytes
from engine.records import replace

MAX_RECEIPT_BYTES = 1024 * 1024

_MEANINGS = {
    "verified": "Every card that you saw was sealed before the deal, and your seed helped to order them.",
    "partly_covered": "The checks passed, but the pack ran out, and discards that are dealt again have no proof.",
    "not_dealt_in": "The checks passed. You were not dealt in, so the order rests on the players' seeds.",
    "no_pledge": "The checks passed. The manifest holds no pledge of yours, so the order rests on the others' seeds.",
    "seed_missing": "The checks passed, but your seed was not used, so the order rests on the others' seeds.",
    "not_my_seed": "The checks passed, but the seed for your seat is not the one that you sent for this manifest.",
    "bad_lists": "The lists of commitments are not the ones that were sealed.",
    "bad_manifest": "The manifest is not the one that was published.",
    "manifest_replaced": "The hand was not dealt from the manifest that you saw before the deal.",
    "bad_seed": "A seed does not fit its pledge.",
    "wrong_fingerprint": "The fingerprint is not this deal's.",
    "wrong_hand": "The hand has another number, game, button or players than its manifest.",
    "wrong_deal": "Cards were dealt out of turn, or in the wrong number.",
    "needless_reshuffle": "Discards were reshuffled before the pack had run out.",
    "missing_opening": "A card came without its proof.",
    "bad_opening": "A card is not the one that was sealed in its slot.",
    "wrong_position": "A card came from the wrong place in the order.",
    "duplicate_card": "A card was in two places at once, or is not in the pack.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("receipt", type=Path, metavar="RECEIPT", help="a hand's receipt, or - for standard input")
    parser.add_argument("--fingerprint", help="the one that you noted at the table")
    parser.add_argument("--seed", help="the one that you revealed")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")


def run(options: argparse.Namespace) -> int:
    """The exit status is 1 if the hand fails, and 2 if the file is not a receipt."""
    noted = options.fingerprint and "-".join(re.findall("....", _digits(options.fingerprint, 16, "--fingerprint")))
    seed = options.seed and _digits(options.seed, 64, "--seed")
    data = read_bytes(options.receipt, MAX_RECEIPT_BYTES)
    try:
        receipt = read_receipt(decode(data))
    except (Malformed, UnicodeError) as error:
        reason = error.message if isinstance(error, Malformed) else "It is not text."
        raise Malformed("bad_receipt", f"{options.receipt} is not a receipt. {reason}") from None
    if seed:
        receipt = replace(receipt, witness=(receipt.witness or Witness())._replace(seed=seed))
    verdict = check(receipt, noted or None)
    print(json.dumps(verdict._asdict()) if options.json else _report(receipt, verdict))
    return int(verdict.status == "failed")


def _digits(text: str, count: int, option: str) -> str:
    digits = re.sub(r"[\s-]", "", text).lower()
    if not re.fullmatch(f"[0-9a-f]{{{count}}}", digits):
        raise Malformed("bad_field", f"{option} takes {count} hex digits.", field=option)
    return digits


def _report(receipt: Receipt, verdict: Verdict) -> str:
    status = verdict.status.replace("_", " ")
    heading = f"Table {receipt.manifest.table}, hand {receipt.manifest.hand}"
    if verdict.status == "failed":
        return f"{heading}: FAILED ({verdict.reason})\n{_MEANINGS[verdict.reason or '']}"
    lines = [f"{heading}: {status}, fingerprint {receipt.fingerprint}", _MEANINGS[verdict.reason or verdict.status]]
    if verdict.missing:
        lines.append(f"Seeds missing: {verdict.missing}. A dishonest server could have held them back.")
    if verdict.abandoned:
        lines.append(f"Manifests abandoned before this one: {verdict.abandoned}.")
    if receipt.witness is None and receipt.seat is not None:
        lines.append("It holds no note of your own, so compare the fingerprint with the one shown at the table.")
    return "\n".join(lines)
