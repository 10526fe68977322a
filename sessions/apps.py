from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "play"  # Django's own sessions app has the obvious label.

    def ready(self) -> None:
        from sessions import registry
        from sessions.engine.records import Prompt, Table
        from sessions.storage import stores, triggers

        registry.appliers[Table] = stores.apply_to_table
        registry.appliers[Prompt] = stores.prompts.apply
        pre_migrate.connect(triggers.lift_for_migration, sender=self)
        post_migrate.connect(triggers.install, sender=self)
