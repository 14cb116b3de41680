import io

import pytest
from django.contrib.auth.models import User

from captionseg.cli import main, password
from tests.fixtures.team import PASSWORD

NEW = "another horse 2"


def has_password(user, text):
    return User.objects.get(pk=user.pk).check_password(text)


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin", password=PASSWORD)


def test_a_change_keeps_this_browser_and_signs_out_the_others(team, web):
    here, elsewhere = web(team.viewer), web(team.viewer)
    here.post("/account/password/", {"old_password": PASSWORD, "password": NEW})
    assert has_password(team.viewer, NEW)
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)


@pytest.mark.parametrize(("old", "new"), [("wrong", NEW), (PASSWORD, "short")])
def test_a_change_needs_the_old_password_and_a_sound_new_one(team, api, old, new):
    body = {"old_password": old, "password": new}
    assert api(team.viewer).post("/api/v1/account/password/", body).status_code == 400
    assert has_password(team.viewer, PASSWORD)


@pytest.mark.parametrize("by_page", [True, False], ids=["page", "REST"])
def test_guesses_at_the_old_password_meet_the_limit_of_signing_in(team, web, api, by_page):
    client = web(team.viewer) if by_page else api(team.viewer)
    path = "/account/password/" if by_page else "/api/v1/account/password/"
    for old in ["wrong"] * 10 + [PASSWORD]:
        answer = client.post(path, {"old_password": old, "password": NEW})
    assert "paused for ten minutes" in answer.text
    assert has_password(team.viewer, PASSWORD)


def test_a_reset_link_works_once(team, api, admin, client):
    link = api(admin).post(f"/api/v1/accounts/{team.viewer.pk}/reset-link/").json()["link"]
    assert client.post(link, {"password": NEW}).url == "/"
    assert has_password(team.viewer, NEW)
    assert client.post(link, {"password": "a third horse 3"}).status_code == 410


def test_a_reset_key_is_for_one_account_and_expires(team, web, admin, client, settings):
    page = web(admin).post(f"/accounts/{team.viewer.pk}/reset-link/")
    body = {"key": page.context["secret"].split("/")[-2], "password": NEW}
    assert client.post(f"/api/v1/accounts/{team.owner.pk}/password/", body).status_code == 400
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.post(f"/api/v1/accounts/{team.viewer.pk}/password/", body).status_code == 400
    settings.PASSWORD_RESET_TIMEOUT = 60
    assert client.post(f"/api/v1/accounts/{team.viewer.pk}/password/", body).status_code == 204
    assert has_password(team.viewer, NEW)


def test_an_owner_cannot_reset_or_list_accounts(team, api, web):
    path = f"/accounts/{team.viewer.pk}/reset-link/"
    assert api(team.owner).post(f"/api/v1{path}").status_code == 403
    assert web(team.owner).post(path).status_code == 403
    assert api(team.owner).get("/api/v1/accounts/").status_code == 403


def test_the_command_sets_a_lost_password(admin, monkeypatch, capsys):
    monkeypatch.setattr(password, "open_database", lambda folder: None)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{NEW}\n"))
    assert main(["password", "Admin"]) == 0
    assert has_password(admin, NEW)
    assert main(["password", "root"]) == 1
    assert "The administrators are: admin." in capsys.readouterr().err
