"""Problems, variants, documents and exports."""
