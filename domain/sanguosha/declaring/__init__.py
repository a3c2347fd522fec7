"""What packs, generals, skills and cards are declared with. Packs reach it through `kit`."""
