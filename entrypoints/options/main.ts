import { mount } from '../../components/common/mount';
import { OptionsPage } from '../../components/options/options-page';

mount(OptionsPage);
