"""Snake puzzles to look at. `figure` lays a grid out once; SVG, PNG and PDF each draw that."""
