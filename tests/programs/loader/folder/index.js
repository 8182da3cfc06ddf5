exports.where = 'folder';
