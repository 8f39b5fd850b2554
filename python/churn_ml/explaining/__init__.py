"""Why a model scores as it does: importances, profiles and what-ifs."""
