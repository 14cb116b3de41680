from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts import services
from annotate.accounts.access import accounts_for
from annotate.accounts.links import link_to
from annotate.accounts.models import Token
from annotate.accounts.secrets import digest_of
from annotate.requests import user_of
from annotate.rest import validated
from captionseg.errors import CaptionsegError


class AccountSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="username")
    admin = serializers.BooleanField(source="is_superuser")
    active = serializers.BooleanField(source="is_active", help_text="False once it is deleted.")


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = Token
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class PasswordSerializer(serializers.Serializer):
    password = serializers.CharField(trim_whitespace=False)


class PasswordChangeSerializer(PasswordSerializer):
    old_password = serializers.CharField(trim_whitespace=False)


class PasswordResetSerializer(PasswordSerializer):
    key = serializers.CharField(help_text="The last part of the reset link.")


class LinkSerializer(serializers.Serializer):
    link = serializers.URLField()


class OwnAccount(APIView):
    """The caller's account."""

    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(user_of(request)).data)


class PasswordChange(APIView):
    """Change the caller's password. Their browsers are signed out; their tokens still work."""

    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        fields = validated(PasswordChangeSerializer, request.data)
        services.password_change(request, user=user_of(request), **fields)
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokenList(generics.ListAPIView):
    """The caller's API tokens."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return user_of(self.request).tokens.order_by("pk")

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        fields = validated(TokenSerializer, request.data)
        secret = services.token_create(user=user_of(request), **fields)
        token = TokenSerializer(Token.objects.get(digest=digest_of(secret))).data
        return Response({**token, "token": secret}, status.HTTP_201_CREATED)


class TokenDetail(APIView):
    """Revoke one of the caller's tokens."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        get_object_or_404(user_of(request).tokens, pk=token_id).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


class AccountList(generics.ListAPIView):
    """Every account, for an administrator."""

    serializer_class = AccountSerializer

    def get_queryset(self) -> QuerySet[User]:
        return accounts_for(self.request)


class ResetLink(APIView):
    """For an administrator: a link that sets this account's password once, within three days."""

    @extend_schema(request=None, responses=LinkSerializer)
    def post(self, request: Request, user_id: int) -> Response:
        account = get_object_or_404(accounts_for(request), pk=user_id, is_active=True)
        return Response({"link": link_to(request, services.password_reset_path(account))})


class PasswordReset(APIView):
    """Set a password with a reset link's key. Needs no token."""

    permission_classes = [permissions.AllowAny]

    @extend_schema(request=PasswordResetSerializer, responses={204: None})
    def post(self, request: Request, user_id: int) -> Response:
        fields = validated(PasswordResetSerializer, request.data)
        user = services.user_to_reset(user_id, fields["key"])
        if user is None:
            raise CaptionsegError(_("This reset link was used or has expired. Ask for a new one."))
        services.password_set(user=user, password=fields["password"])
        return Response(status=status.HTTP_204_NO_CONTENT)
