"""The server's Ed25519 signature on a receipt. Keys, receipts and signatures are in hex."""

from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey


def signed_text(match_id: str, receipt: str) -> bytes:
    """Without the event's `seq`, which would tell its holder how many secret ones there were."""
    return f"shiguan-receipt-v1:{match_id}:{receipt}".encode()


class Signer:
    def __init__(self, secret: bytes) -> None:
        public, self._secret = crypto_sign_seed_keypair(secret)
        self.key = public.hex()
        """The public one."""

    def sign(self, match_id: str, receipt: str) -> str:
        """Ed25519 is deterministic, so a repeated answer gets the same signature."""
        return crypto_sign(signed_text(match_id, receipt), self._secret)[:crypto_sign_BYTES].hex()


def is_signed(key: str, match_id: str, receipt: str, signature: str) -> bool:
    try:
        VerifyKey(bytes.fromhex(key)).verify(
            signed_text(match_id, receipt), bytes.fromhex(signature)
        )
    except BadSignatureError:
        return False
    return True
