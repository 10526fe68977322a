"""Records to rows and back."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from msgspec import convert, to_builtins

from sessions import models
from sessions.engine.changes import Change, Op
from sessions.engine.records import Prompt, Record, Table

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Store(Generic[R]):
    """Keeps a kind of record in a model whose columns are named as the record's fields."""

    record: type[R]
    model: type[models.Keyed]

    def load(self, campaign: models.Campaign, **where: Any) -> list[R]:
        paths = {name: self.path(name) for name in self.record.__struct_fields__}
        rows = self._rows(campaign).filter(**where).values_list(*paths.values())
        return [convert(dict(zip(paths, row, strict=True)), self.record) for row in rows]

    def apply(self, campaign: models.Campaign, change: Change) -> None:
        row = self._rows(campaign).filter(key=change.record.key)
        if change.op is Op.REMOVE:
            row.delete()
        elif change.op is Op.CREATE:
            row.create(campaign=campaign, **self.columns(campaign, to_builtins(change.record)))
        else:
            row.update(**self.columns(campaign, _new_values(change)))

    def is_optional(self, field: str) -> bool:
        return any(each.name == field and each.null for each in self.model._meta.fields)

    def path(self, field: str) -> str:
        """The lookup that reads a field. A record holds a related row by its key."""
        return f"{field}__key" if self.model._meta.get_field(field).is_relation else field

    def columns(self, campaign: models.Campaign, values: dict[str, Any]) -> dict[str, Any]:
        return {name: self._column(campaign, name, value) for name, value in values.items()}

    def _column(self, campaign: models.Campaign, name: str, value: Any) -> Any:
        related: Any = self.model._meta.get_field(name).related_model
        if related is None or value is None:
            return value
        return related._default_manager.get(campaign=campaign, key=value)

    def _rows(self, campaign: models.Campaign) -> QuerySet[Any]:
        return self.model._default_manager.filter(campaign=campaign)


def _new_values(change: Change) -> dict[str, Any]:
    return {name: new for name, (_, new) in change.altered().items()}


prompts = Store(Prompt, models.Prompt)


def table_of(campaign: models.Campaign) -> Table:
    return Table(minute=campaign.minute, options=campaign.options)


def apply_to_table(campaign: models.Campaign, change: Change) -> None:
    models.Campaign.objects.filter(pk=campaign.pk).update(**_new_values(change))
