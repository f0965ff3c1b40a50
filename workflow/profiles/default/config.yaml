# A job that was killed starts again without being asked; training then goes on from its last save.
rerun-incomplete: true
