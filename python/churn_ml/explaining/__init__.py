"""Why a model scores as it does: reasons, importances and what-ifs."""
