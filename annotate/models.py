"""Django looks for models here; each area keeps its own."""

import annotate.accounts.models
import annotate.corpora.models
import annotate.editor.models
import annotate.gold.models
import annotate.jobs.models
import annotate.people.models
import annotate.review.models
import annotate.trash.models
import annotate.versions.models  # noqa: F401
