//! Pictures and raster files of routes and heat maps. Internal to gridways: no stability is promised.
