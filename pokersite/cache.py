"""Django's Redis cache, which forgets rather than fails while Redis is away."""

from contextlib import suppress
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError


class ForgetfulCache(RedisCache):
    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        with suppress(RedisError):
            return super().get(key, default, version)
        return default

    def set(self, *arguments: Any, **options: Any) -> None:
        with suppress(RedisError):
            super().set(*arguments, **options)

    def add(self, *arguments: Any, **options: Any) -> bool:
        with suppress(RedisError):
            return super().add(*arguments, **options)
        return False

    def delete(self, key: Any, version: int | None = None) -> bool:
        with suppress(RedisError):
            return super().delete(key, version)
        return False
