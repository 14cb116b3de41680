from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from annotate.accounts import services
from annotate.accounts.access import accounts_for
from annotate.accounts.forms import NewAccountForm, PasswordChangeForm, PasswordForm, TokenForm
from annotate.accounts.links import link_to
from annotate.requests import page_of, user_of

sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html",
    extra_context={"needs_first_account": services.needs_first_account},
)


def start_session(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def link_spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/link_spent.html", status=410)


@login_not_required
def first_account(request: HttpRequest, key: str) -> HttpResponse:
    if not services.first_account_link_works(key):
        return link_spent(request)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        start_session(request, services.first_account_create(**form.cleaned_data))
        return redirect("home")
    return render(request, "accounts/first_account.html", {"form": form})


def password(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), PasswordChangeForm(request.POST or None)
    if form.is_valid():
        services.password_change(request, user=user, **form.cleaned_data)
        update_session_auth_hash(request, user)
        messages.success(request, _("Password changed. Other browsers are signed out."))
        return redirect("home")
    return render(request, "accounts/password.html", {"form": form, "account": user})


@login_not_required
def password_reset(request: HttpRequest, user_id: int, key: str) -> HttpResponse:
    user = services.user_to_reset(user_id, key)
    if user is None:
        return link_spent(request)
    form = PasswordForm(request.POST or None)
    if form.is_valid():
        services.password_set(user=user, **form.cleaned_data)
        start_session(request, user)
        return redirect("home")
    return render(request, "accounts/password.html", {"form": form, "account": user})


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = user_of(request), TokenForm(request.POST or None), None
    if form.is_valid():
        secret, form = services.token_create(user=user, **form.cleaned_data), TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "api": link_to(request, "/api/v1/"),
        "page": page_of(request, user.tokens.order_by("-pk")),
    }
    return render(request, "accounts/tokens.html", context)


def token_revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(user_of(request).tokens, pk=token_id)
    if request.method == "POST":
        token.delete()
        messages.success(request, _("The token {name} is revoked.").format(name=token.name))
    return redirect("tokens")


@never_cache
def accounts(request: HttpRequest, user_id: int | None = None) -> HttpResponse:
    """With an id, a POST shows that account's reset link above the list."""
    everyone = accounts_for(request)
    context: dict[str, object] = {"page": page_of(request, everyone)}
    if user_id is not None and request.method == "POST":
        account = get_object_or_404(everyone, pk=user_id, is_active=True)
        link = link_to(request, services.password_reset_path(account))
        context |= {"reset": account, "secret": link}
    return render(request, "accounts/accounts.html", context)
