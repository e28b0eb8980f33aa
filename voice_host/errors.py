"""The one error that reaches a user."""


class UserError(Exception):
    """Wrong use or unusable input. The message is one plain sentence that names the cause."""
