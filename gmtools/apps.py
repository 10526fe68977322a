from django.apps import AppConfig


class GmtoolsConfig(AppConfig):
    name = "gmtools"

    def ready(self) -> None:
        import gmtools.rules.registry  # noqa: F401
        from characters import scenes

        scenes.register_models(self.get_models())
