"""The linked views, in the order of their tabs."""

from separatrix_app.views.base import LinkedView
from separatrix_app.views.compare import CompareView
from separatrix_app.views.curves import CurvesView
from separatrix_app.views.explanation import ExplanationView
from separatrix_app.views.gram import GramView
from separatrix_app.views.points import PointsView
from separatrix_app.views.predict import PredictView
from separatrix_app.views.profile import ProfileView
from separatrix_app.views.projection import ProjectionView
from separatrix_app.views.weight_space import WeightSpaceView

UPPER_VIEWS = (ExplanationView, PredictView, PointsView, CompareView)
LOWER_VIEWS = (ProjectionView, CurvesView, WeightSpaceView, GramView, ProfileView)
VIEWS: dict[str, type[LinkedView]] = {view.name: view for view in (*UPPER_VIEWS, *LOWER_VIEWS)}
