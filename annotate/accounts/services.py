from datetime import timedelta

from axes.utils import reset as reset_lockout
from django.contrib.auth import authenticate
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from annotate.accounts.models import Token
from annotate.accounts.secrets import digest_of, new_secret
from captionseg.errors import CaptionsegError

SETUP_LINK_AGE = timedelta(days=1)
_SETUP_SALT = "first account"


def needs_first_account() -> bool:
    """True until an administrator can sign in. `captionseg token` makes none who can."""
    admins = User.objects.filter(is_superuser=True)
    return not admins.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def first_account_path() -> str | None:
    if not needs_first_account():
        return None
    key = signing.TimestampSigner(salt=_SETUP_SALT, sep=".").sign("1")
    return reverse("first-account", args=[key])


def first_account_link_works(key: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SETUP_SALT, sep=".").unsign(key, max_age=SETUP_LINK_AGE)
    except signing.BadSignature:
        return False
    return needs_first_account()


@transaction.atomic
def first_account_create(*, name: str, password: str) -> User:
    if not needs_first_account():
        raise CaptionsegError(_("The first account exists already. Sign in instead."))
    user = account_ensure(name=name, admin=True)
    password_set(user=user, password=password)
    return user


@transaction.atomic
def account_create(*, name: str, password: str) -> User:
    taken = CaptionsegError(_("The name {name} is taken. Choose another.").format(name=name))
    user = User(username=User.normalize_username(name))
    if User.objects.filter(username__iexact=user.username).exists():
        raise taken
    user.set_unusable_password()
    try:
        _save_checked(user)
    except IntegrityError:
        raise taken from None
    password_set(user=user, password=password)
    return user


@transaction.atomic
def account_ensure(*, name: str, admin: bool = False) -> User:
    """The account of that name, made without a password if there is none."""
    name = User.normalize_username(name)
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
    elif not user.is_active:
        raise CaptionsegError(
            _("The account {name} is deleted. Restore it first.").format(name=name)
        )
    user.is_superuser |= admin
    _save_checked(user)
    return user


def account_named(name: str) -> User:
    active = User.objects.filter(is_active=True)
    if user := active.filter(username__iexact=User.normalize_username(name)).first():
        return user
    admins = active.filter(is_superuser=True).values_list("username", flat=True)
    message = _("No account is named {name}. The administrators are: {admins}.")
    raise CaptionsegError(message.format(name=repr(name), admins=", ".join(admins) or "–"))


def _save_checked(user: User) -> None:
    try:
        user.full_clean()
    except ValidationError as error:
        raise CaptionsegError(f"{user.username!r}: {' '.join(error.messages)}") from error
    user.save()


def password_set(*, user: User, password: str) -> None:
    """Ends the account's sessions and reset links, and lifts a lockout."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise CaptionsegError(" ".join(error.messages)) from error
    user.set_password(password)
    user.save(update_fields=["password"])
    reset_lockout(username=user.username)


def password_change(request: HttpRequest, *, user: User, old_password: str, password: str) -> None:
    # Checked as a sign-in, so that guesses from a stolen session or token meet the same limit.
    if not authenticate(request, username=user.username, password=old_password):
        if getattr(request, "axes_locked_out", False):
            raise CaptionsegError(_("Signing in to this account is paused for ten minutes."))
        raise CaptionsegError(_("The current password is not right."))
    password_set(user=user, password=password)


def password_reset_path(user: User) -> str:
    """Works until the password changes or they sign in, for `PASSWORD_RESET_TIMEOUT` at most."""
    return reverse("password-reset", args=[user.pk, default_token_generator.make_token(user)])


def user_to_reset(user_id: int, key: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, key) else None


def token_create(*, user: User, name: str) -> str:
    secret = new_secret()
    Token.objects.create(user=user, name=name, digest=digest_of(secret))
    return secret
