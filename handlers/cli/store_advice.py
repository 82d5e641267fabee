"""What a host can do when a store does not answer. Its fault carries only AWS's or SQLite's own name for it."""

from infra.stores.base import StoreDown

# The first match wins.
_SQLITE_MENDS = (
    (("readonly",), "It is read-only: let this user write to it, its -wal and -shm files and its folder"),
    (("is full",), "Its disk is full: free some space, or set SQLITE_PATH"),
    (("",), "Check SQLITE_PATH, the file's permissions and the free space on its disk"),
)
_MENDS = (
    (("NoRegion",), "Set AWS_REGION"),
    (("Credential", "Profile", "Token", "UnrecognizedClient", "Signature"), "Sign in to AWS, or set AWS_PROFILE"),
    (("AccessDenied",), "Use AWS credentials that are allowed that call"),
    (("ResourceNotFound", "Validation"), "Check TABLE_NAME and AWS_REGION, or STAGE. `make deploy` creates the table"),
)


def mend_store(fault: StoreDown) -> str:
    # The table's name stands before the reason, and could hold any of these words.
    text = str(fault)
    mends, reason = _SQLITE_MENDS if "SQLite file" in text else _MENDS, text.rpartition(": ")[2]
    found = (mend for signs, mend in mends if any(sign in reason for sign in signs))
    return next(found, "Check the network and AWS_REGION")
