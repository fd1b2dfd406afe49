import { ApprovalWindow } from '../../components/approval/approval-window';
import { mount } from '../../components/common/mount';

mount(ApprovalWindow);
